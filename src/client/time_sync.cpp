#include "client/time_sync.hpp"

namespace shrapnel::client {
namespace {

// Until the line is known, better early than corrected.
constexpr Duration caution = 50ms;

// Growing is urgent, since something is arriving too late. Shrinking can take its time.
void ease(Duration& offset, Duration target, Duration elapsed) {
    constexpr Duration jump = 300ms;
    constexpr Duration slack = 3ms;
    if (std::chrono::abs(target - offset) > jump) {
        offset = target;
    } else if (target > offset) {
        offset = std::min(target + slack / 2, offset + elapsed / 8);
    } else if (target < offset - slack) {
        offset = std::max(target + slack / 2, offset - elapsed / 20);
    }
}

// Time for the next packet, which repeats the usercmds of a lost one, and on a worse line for a second.
Duration margin_for_loss(double loss) {
    return std::chrono::duration_cast<Duration>(std::min(loss / 0.04, 1.0) * 20ms +
                                                std::min(loss, 0.2) * 50ms);
}

}  // namespace

TimeSync::TimeSync(Time now, Tick tick, Duration round_trip)
    : ahead_{duration_of(tick.count) - now.time_since_epoch() + round_trip + 2 * caution},
      behind_{now.time_since_epoch() - duration_of(tick.count) + protocol::interpolation_delay(10ms, 0)},
      updated_{now} {}

// The time at which it was due, so that lateness on this machine counts as jitter too.
void TimeSync::note_sent(Tick newest_usercmd) {
    sent_at_.claim(newest_usercmd.count) = time_of(newest_usercmd);
}

void TimeSync::note_snapshot(Time now, Tick tick, const std::optional<protocol::InputTiming>& input_timing) {
    downward_.add(now.time_since_epoch() - duration_of(tick.count));
    if (!input_timing) return;
    if (const Time* sent = sent_at_.find((tick + input_timing->last_packet).count)) {
        upward_.add(duration_of(tick.count) - input_timing->ms_ago * 1ms - sent->time_since_epoch());
    }
}

void TimeSync::update(Time now, const net::LinkStats& link) {
    const Duration elapsed = now - std::exchange(updated_, now);
    if (!upward_.empty()) {
        const Duration margin = 8ms + upward_.deviation() * 2 + margin_for_loss(link.loss_out);
        ease(ahead_, upward_.mean() + std::min<Duration>(margin + (upward_.settled() ? 0ms : caution), 250ms),
             elapsed);
    }
    ease(behind_, downward_.mean() + protocol::interpolation_delay(downward_.deviation(), link.loss_in),
         elapsed);
}

}  // namespace shrapnel::client
