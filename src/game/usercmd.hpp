// What a player does in one tick, and what they saw while doing it.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/math/angle.hpp"
#include "engine/time.hpp"

namespace shrapnel::game {

// The past moment at which a client drew the other actors. Interpolation draws them there, and lag
// compensation rewinds them to it.
//
//   from                     to()
//     |---------x-------------|- - - - - -|
//     |<-steps->|               extrapolation
//
// It names the two snapshots as well as the time, because a client that lost a snapshot interpolates across
// the gap. With both, the server repeats the client's `blend` exactly. A step is 1/16 of a tick.
struct ViewTime {
    static constexpr std::int32_t steps_per_tick = 16;
    static constexpr std::int32_t steps_per_frame = steps_per_tick * ticks_per_frame;
    static constexpr std::int32_t max_span = 4;
    static constexpr std::int32_t max_extrapolation = 2 * steps_per_frame;

    Tick from;
    std::int32_t span = 1;  // Frames from the first snapshot to the second.
    std::int32_t steps = 0;

    bool operator==(const ViewTime&) const = default;

    // Returns the view between the two consecutive snapshots around `moment`, given in steps since tick 0.
    static constexpr ViewTime at(std::int64_t moment) {
        const std::int64_t frame = floor_div(moment, steps_per_frame);
        return {Tick::of_frame(frame), 1, static_cast<std::int32_t>(moment - frame * steps_per_frame)};
    }

    constexpr Tick to() const { return from + std::int64_t{span} * ticks_per_frame; }
    constexpr std::int64_t moment() const { return from.count * steps_per_tick + steps; }

    // Predicts the view one tick later. A usercmd sends its view only if it differs from this prediction.
    constexpr ViewTime advanced() const {
        const bool passes = steps + steps_per_tick >= span * steps_per_frame;
        return passes ? at(moment() + steps_per_tick) : ViewTime{from, span, steps + steps_per_tick};
    }

    // Interpolates an actor's position from its positions in the two snapshots.
    constexpr Vec2 blend(Point first, Point second) const {
        return Vec2::pixels(first) +
               Vec2::pixels(second - first).scaled(steps, std::int64_t{span} * steps_per_frame);
    }
};

// One-shot actions, which apply only in the tick of the key press.
struct Presses {
    bool roll = false;
    bool swap = false;
    bool use = false;
    std::uint8_t choice = 0;  // Picks one of the three perks on offer, from 1; 0 picks none.

    bool operator==(const Presses&) const = default;

    constexpr Presses operator|(const Presses& other) const {
        return {roll || other.roll, swap || other.swap, use || other.use,
                choice != 0 ? choice : other.choice};
    }
};

// The part of a usercmd that comes from the input devices.
struct Controls {
    std::int8_t move_x = 0;  // -1, 0 or 1.
    std::int8_t move_y = 0;
    Angle aim;
    bool fire = false;
    Presses presses{};

    bool operator==(const Controls&) const = default;

    // Returns controls with every key released and the same aim.
    constexpr Controls released() const { return {.aim = aim}; }
};

struct Usercmd {
    Controls controls;
    std::optional<ViewTime> view;  // If absent, shots are not lag compensated.

    bool operator==(const Usercmd&) const = default;
};

}  // namespace shrapnel::game
