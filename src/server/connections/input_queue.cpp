#include "server/connections/input_queue.hpp"

#include <utility>

namespace shrapnel::server {

void InputQueue::add(Time now, const FrameClock& clock, const protocol::Input& input) {
    std::array<game::Usercmd, protocol::Input::max_usercmds> usercmds;
    Tick tick = unwrap(input.newest, clock.tick) - std::ssize(input.usercmds);
    // Each usercmd is coded as a change to the one before it.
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

    drop_before(clock.tick + 1);
    Tick tick = newest - std::ssize(usercmds);
    for (const game::Usercmd& usercmd : usercmds) {
        ++tick;
        if (tick - clock.tick > max_ticks_ahead) continue;
        newest_ = std::max(newest_, tick);
        if (tick > clock.tick) {
            add_in_time({tick, usercmd, now});
        } else {
            add_late(tick, usercmd);
        }
    }
}

// The first usercmd for a tick stands.
void InputQueue::add_in_time(const Entry& entry) {
    Entry* place =
        std::ranges::find_if(waiting_, [&](const Entry& other) { return other.tick >= entry.tick; });
    if (place != waiting_.end() && place->tick == entry.tick) return;
    waiting_.resize(waiting_.size() + 1);
    std::move_backward(place, waiting_.end() - 1, waiting_.end());
    *place = entry;
}

void InputQueue::drop_before(Tick tick) {
    Entry* kept = std::ranges::find_if(waiting_, [&](const Entry& entry) { return entry.tick >= tick; });
    if (kept != waiting_.begin())
        waiting_.resize(std::move(kept, waiting_.end(), waiting_.begin()) - waiting_.begin());
}

// A late usercmd has missed its tick, but it is still the best guess for the next one. A click or a key press
// in it is applied then, so that it is not lost.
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
    if (const Entry* entry = std::ranges::find(waiting_, tick, &Entry::tick); entry != waiting_.end()) {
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
    usercmd.controls.presses = usercmd.controls.presses | missed_presses_;
    if (missed_shot_) {
        usercmd.controls.fire = true;
        usercmd.controls.aim = *missed_shot_;
    }
    // Unlike a held key, a press counts only once.
    last_.controls.presses = {};
    missed_presses_ = {};
    missed_shot_.reset();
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

}  // namespace shrapnel::server
