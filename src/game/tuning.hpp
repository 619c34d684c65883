// The numbers of the game. They have no defaults here: the server reads them from its tuning file and sends
// them to its clients.
#pragma once

#include <cstdint>

#include "engine/fixed.hpp"
#include "engine/time.hpp"

namespace shrapnel::game {

// Lengths are in pixels, speeds in pixels a second, and times in milliseconds. Each `fields` lists a
// section's keys with their ranges, for the file and for the wire.
struct PlayerTuning {
    std::int32_t radius = 0;
    std::int32_t health = 0;
    std::int32_t speed = 0;
    std::int32_t acceleration = 0;
    std::int32_t friction = 0;
    std::int32_t respawn_ms = 0;
    std::int32_t shield_ms = 0;

    bool operator==(const PlayerTuning&) const = default;
    void fields(auto& field) {
        field("radius", radius, 4, 15);
        field("health", health, 1, 1000);
        field("speed", speed, 30, 600);
        field("acceleration", acceleration, 100, 50'000);
        field("friction", friction, 100, 50'000);
        field("respawn_ms", respawn_ms, 500, 30'000);
        field("shield_ms", shield_ms, 0, 10'000);
    }
};

struct WeaponTuning {
    std::int32_t interval_ms = 0;
    std::int32_t damage = 0;
    std::int32_t speed = 0;
    std::int32_t radius = 0;
    std::int32_t flight_ms = 0;

    bool operator==(const WeaponTuning&) const = default;
    void fields(auto& field) {
        field("interval_ms", interval_ms, 50, 4000);
        field("damage", damage, 0, 1000);
        field("speed", speed, 60, 3000);
        field("radius", radius, 0, 16);
        field("flight_ms", flight_ms, 50, 2000);
    }
};

struct BotTuning {
    std::int32_t sight = 0;
    std::int32_t distance = 0;
    std::int32_t reaction_ms = 0;
    std::int32_t aim_error_degrees = 0;
    std::int32_t turn_degrees_per_second = 0;

    bool operator==(const BotTuning&) const = default;
    void fields(auto& field) {
        field("sight", sight, 32, 1000);
        field("distance", distance, 0, 1000);
        field("reaction_ms", reaction_ms, 0, 5000);
        field("aim_error_degrees", aim_error_degrees, 0, 90);
        field("turn_degrees_per_second", turn_degrees_per_second, 30, 10'000);
    }
};

struct Tuning {
    PlayerTuning player;
    WeaponTuning pistol;
    BotTuning bot;

    bool operator==(const Tuning&) const = default;
    void sections(auto&& section) {
        section("player", player);
        section("pistol", pistol);
        section("bot", bot);
    }
};

constexpr Fixed per_tick(std::int32_t per_second) {
    return Fixed::pixels(per_second).scaled(1, ticks_per_second);
}

constexpr Fixed per_tick_squared(std::int32_t per_second_squared) {
    return per_tick(per_second_squared).scaled(1, ticks_per_second);
}

constexpr std::int32_t ticks_of_ms(std::int32_t milliseconds) {
    return (milliseconds * ticks_per_second + 500) / 1000;
}

}  // namespace shrapnel::game
