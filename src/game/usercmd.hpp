// What a player does in one tick, and what they saw while doing it.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/math/angle.hpp"
#include "engine/time.hpp"

namespace shrapnel::game {

// The moment of the past at which a player's screen showed everyone else: two snapshots, and how far from
// the first. Past the second, the screen was extrapolating.
struct ViewTime {
    static constexpr std::int32_t steps_per_tick = 16;
    static constexpr std::int32_t steps_per_frame = steps_per_tick * ticks_per_frame;
    static constexpr std::int32_t max_span = 4;
    static constexpr std::int32_t max_extrapolation = 2 * steps_per_frame;

    Tick from;
    std::int32_t span = 1;  // In frames.
    std::int32_t steps = 0;

    bool operator==(const ViewTime&) const = default;

    // Between the two neighbouring snapshots; `moment` is in steps since tick 0.
    static constexpr ViewTime at(std::int64_t moment) {
        const std::int64_t frame = floor_div(moment, steps_per_frame);
        return {Tick::of_frame(frame), 1, static_cast<std::int32_t>(moment - frame * steps_per_frame)};
    }

    constexpr Tick to() const { return from + std::int64_t{span} * ticks_per_frame; }
    constexpr std::int64_t moment() const { return from.count * steps_per_tick + steps; }

    // The likely view one tick later.
    constexpr ViewTime advanced() const {
        const bool passes = steps + steps_per_tick >= span * steps_per_frame;
        return passes ? at(moment() + steps_per_tick) : ViewTime{from, span, steps + steps_per_tick};
    }

    // Where something is drawn that the two snapshots put at `first` and `second`.
    constexpr Vec2 blend(Point first, Point second) const {
        return Vec2::pixels(first) +
               Vec2::pixels(second - first).scaled(steps, std::int64_t{span} * steps_per_frame);
    }
};

// What counts once, in the tick that it is pressed.
struct Presses {
    bool roll = false;
    bool swap = false;
    bool use = false;
    std::uint8_t choice = 0;  // One of the three upgrades on offer, from 1.

    bool operator==(const Presses&) const = default;

    constexpr Presses operator|(const Presses& other) const {
        return {roll || other.roll, swap || other.swap, use || other.use,
                choice != 0 ? choice : other.choice};
    }
};

// The part of a usercmd that comes from the player's hands.
struct Controls {
    std::int8_t move_x = 0;  // -1, 0 or 1.
    std::int8_t move_y = 0;
    Angle aim;
    bool fire = false;
    Presses presses{};

    bool operator==(const Controls&) const = default;

    // Hands off, still facing the same way.
    constexpr Controls released() const { return {.aim = aim}; }
};

struct Usercmd {
    Controls controls;
    std::optional<ViewTime> view;  // Without one, shots meet others where they are now.

    bool operator==(const Usercmd&) const = default;
};

}  // namespace shrapnel::game
