#include "client/time_sync.hpp"

namespace shrapnel::client {
namespace {

// Extra lead until the link has been measured. Being early costs a little latency; being late costs
// corrections.
constexpr Duration initial_margin = 50ms;
constexpr Duration assumed_jitter = 10ms;

// Moves `offset` toward `target` by making its timeline run slightly fast or slow. Growing is urgent, because
// something is arriving too late. Shrinking only saves latency, so it is slower.
void ease(Duration& offset, Duration target, Duration elapsed) {
    constexpr Duration jump_threshold = 300ms;
    constexpr Duration dead_band = 3ms;
    constexpr int grow_divisor = 8;     // The timeline's speed changes by 12.5%.
    constexpr int shrink_divisor = 20;  // The timeline's speed changes by 5%.
    if (std::chrono::abs(target - offset) > jump_threshold) {
        offset = target;
    } else if (target > offset) {
        offset = std::min(target + dead_band / 2, offset + elapsed / grow_divisor);
    } else if (target < offset - dead_band) {
        offset = std::max(target + dead_band / 2, offset - elapsed / shrink_divisor);
    }
}

// Each packet repeats the usercmds of those before it. This margin leaves time for the next packet to replace
// a lost one, and on a worse link for the packet after that.
Duration margin_for_loss(double loss) {
    constexpr Duration first_repeat = 20ms;
    constexpr double loss_for_first_repeat = 0.04;
    constexpr Duration second_repeat = 50ms;
    constexpr double max_loss = 0.2;
    return std::chrono::duration_cast<Duration>(std::min(loss / loss_for_first_repeat, 1.0) * first_repeat +
                                                std::min(loss, max_loss) * second_repeat);
}

}  // namespace

TimeSync::TimeSync(Time now, Tick tick, Duration round_trip)
    : ahead_{duration_of(tick.count) - now.time_since_epoch() + round_trip + 2 * initial_margin},
      behind_{now.time_since_epoch() - duration_of(tick.count) +
              protocol::interpolation_delay(assumed_jitter, 0)},
      updated_{now},
      newest_snapshot_{tick} {
    downward_.add(now.time_since_epoch() - duration_of(tick.count));
}

// Records when the packet was due rather than when it left, so that lateness on this machine counts as jitter
// too.
void TimeSync::record_sent(Tick newest_usercmd) {
    sent_at_.claim(newest_usercmd.count) = time_of(newest_usercmd);
}

void TimeSync::record_snapshot(Time now, Tick tick,
                               const std::optional<protocol::InputTiming>& input_timing) {
    downward_.add(now.time_since_epoch() - duration_of(tick.count));
    if (tick > newest_snapshot_) {
        gaps_[gaps_seen_++ % gaps_.size()] = tick - newest_snapshot_;
        newest_snapshot_ = tick;
    }
    if (!input_timing) return;
    if (const Time* sent = sent_at_.find((tick + input_timing->last_packet).count)) {
        upward_.add(duration_of(tick.count) - input_timing->ms_ago * 1ms - sent->time_since_epoch());
    }
}

// Steers both offsets toward the smallest values at which data still arrives in time. For usercmds that is
// the mean trip up, plus a margin that grows with jitter and loss. For snapshots it is the mean trip down,
// plus the interpolation delay. Each trip is measured between the two clocks, so it includes their
// difference, and the link need not be equally fast both ways. A larger margin means fewer corrections but
// more latency, so it is capped.
void TimeSync::update(Time now, const net::LinkStats& link) {
    constexpr Duration base_margin = 8ms;
    constexpr int deviations_covered = 2;
    constexpr Duration max_margin = 250ms;
    const Duration elapsed = now - updated_;
    updated_ = now;
    restart_if_out_of_step(link.round_trip.mean());
    if (!upward_.empty()) {
        Duration margin =
            base_margin + upward_.deviation() * deviations_covered + margin_for_loss(link.loss_out);
        if (!upward_.settled()) margin += initial_margin;
        ease(ahead_, upward_.mean() + std::min(margin, max_margin), elapsed);
    }
    ease(behind_, downward_.mean() + wanted_interpolation_delay(link.loss_in), elapsed);
}

// The trip up can be measured only while usercmds are sent and accepted, and there are two ways to lose that.
// A server that stalls gives up the lost time, so our usercmds come too early for it. And snapshots that were
// held up on their way look like such a stall, so that we go back. The timely ones after them then overtake
// the prediction, which leaves no tick to send a usercmd for. Either way, the snapshots show where the server
// is.
void TimeSync::restart_if_out_of_step(Duration round_trip) {
    constexpr Duration max_plausible_margin = 900ms;
    const Duration ahead_of_snapshots = ahead_ + downward_.mean();
    if (ahead_of_snapshots >= 0ms && ahead_of_snapshots < round_trip + max_plausible_margin) return;
    ahead_ = round_trip + 2 * initial_margin - downward_.mean();
    upward_ = {};
    sent_at_ = {};
}

// On a slow link the server skips frames, and the picture must wait that much longer for the next snapshot.
Duration TimeSync::wanted_interpolation_delay(double loss) const {
    auto gaps = gaps_;
    std::ranges::sort(gaps);
    const std::int64_t skipped = std::max<std::int64_t>(gaps[gaps.size() / 2 - 1] - ticks_per_frame, 0);
    return std::min(protocol::interpolation_delay(downward_.deviation(), loss) + duration_of(skipped),
                    protocol::max_interpolation_delay);
}

}  // namespace shrapnel::client
