#include "server/sessions/input_queue.hpp"

#include <utility>

namespace shrapnel::server {

void InputQueue::add(Time now, const FrameClock& clock, const protocol::Input& input) {
    std::array<game::Usercmd, protocol::Input::max_usercmds> usercmds;
    Tick tick = unwrap(input.newest, clock.tick) - std::ssize(input.usercmds);
    for (std::size_t index = 0; index < input.usercmds.size(); ++index)
        usercmds[index] =
            patch(index > 0 ? usercmds[index - 1] : game::Usercmd{}, input.usercmds[index], ++tick);
    add(now, clock, input.newest, std::span{usercmds}.first(input.usercmds.size()));
}

void InputQueue::add(Time now, const FrameClock& clock, std::uint16_t newest_bits,
                     std::span<const game::Usercmd> usercmds) {
    if (usercmds.empty()) return;
    const Tick newest = unwrap(newest_bits, clock.tick);
    if (std::abs(newest - clock.tick) > protocol::InputTiming::max_ticks) return;
    last_packet_ = {newest, now};
    earliness_.add(clock.time_of(newest) - now);

    Tick tick = newest - std::ssize(usercmds);
    for (const game::Usercmd& usercmd : usercmds) {
        ++tick;
        if (tick - clock.tick > max_ahead || entries_.find(tick.count)) continue;
        newest_ = std::max(newest_, tick);
        if (tick > clock.tick) {
            entries_.claim(tick.count) = {usercmd, now};
        } else {
            add_late(tick, usercmd);
        }
    }
}

// Its tick has passed, but it is still the best guess for the next, and a click or a press in it should still
// count.
void InputQueue::add_late(Tick tick, const game::Usercmd& usercmd) {
    if (tick <= last_real_) return;
    if (usercmd.controls.fire && !last_.controls.fire) missed_shot_ = usercmd.controls.aim;
    missed_presses_ = missed_presses_ | usercmd.controls.presses;
    last_.controls = usercmd.controls;
    last_.controls.presses = {};
    last_real_ = tick;
    repeats_ = 0;
}

game::Usercmd InputQueue::take(Time now, Tick tick) {
    if (const Entry* entry = entries_.find(tick.count)) {
        last_ = entry->usercmd;
        last_real_ = tick;
        repeats_ = 0;
        waited_ += now - entry->arrived;
        ++taken_;
    } else {
        if (last_.view) last_.view = last_.view->advanced();
        repeats_ = std::min(repeats_ + 1, max_repeats + 1);
        if (repeats_ > max_repeats) last_.controls = last_.controls.released();
    }
    game::Usercmd usercmd = last_;
    usercmd.controls.presses = std::exchange(last_.controls.presses, {}) | std::exchange(missed_presses_, {});
    if (const auto aim = std::exchange(missed_shot_, std::nullopt)) {
        usercmd.controls.fire = true;
        usercmd.controls.aim = *aim;
    }
    return usercmd;
}

std::optional<protocol::InputTiming> InputQueue::take_input_timing(const FrameClock& clock) {
    const auto arrival = std::exchange(last_packet_, std::nullopt);
    if (!arrival) return std::nullopt;
    using protocol::InputTiming;
    const std::int64_t ms_ago = std::max<std::int64_t>(milliseconds_in(clock.time - arrival->time), 0);
    if (ms_ago > InputTiming::max_ms) return std::nullopt;
    const auto relative = [&](Tick tick) {
        return static_cast<std::int32_t>(
            std::clamp<std::int64_t>(tick - clock.tick, -InputTiming::max_ticks, InputTiming::max_ticks));
    };
    return InputTiming{relative(newest_), relative(arrival->tick), static_cast<std::int32_t>(ms_ago)};
}

std::optional<game::ViewTime> clamp_rewind(const std::optional<game::ViewTime>& claimed, Tick tick,
                                           Duration estimate, Duration max_rewind,
                                           const game::LagCompensation& history) {
    using game::ViewTime;
    if (!claimed) return std::nullopt;
    constexpr Duration tolerance = 100ms;
    const auto moment_at = [&](Duration behind) {
        return tick.count * ViewTime::steps_per_tick -
               ticks_in(std::min(behind, max_rewind) * ViewTime::steps_per_tick);
    };
    const std::int64_t moment =
        std::clamp(claimed->moment(), moment_at(estimate + tolerance), moment_at(estimate - tolerance));
    const bool plausible =
        claimed->steps <= claimed->span * ViewTime::steps_per_frame + ViewTime::max_extrapolation;
    if (max_rewind > 0ms && moment == claimed->moment() && plausible && history.covers(*claimed))
        return claimed;
    if (history.covers(ViewTime::at(moment))) return ViewTime::at(moment);
    return std::nullopt;
}

}  // namespace shrapnel::server
