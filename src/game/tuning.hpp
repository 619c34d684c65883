// The game's tuning values. They have no defaults here: the server reads them from its tuning file and sends
// them to its clients. assets/tuning.toml explains each one.
#pragma once

#include <array>
#include <cstdint>

#include "engine/math/angle.hpp"
#include "engine/time.hpp"
#include "game/enemy_table.hpp"
#include "game/kinds.hpp"
#include "game/perk_table.hpp"
#include "game/weapon_table.hpp"

namespace shrapnel::game {

// An optional key that is left out takes the minimum of its range.
enum class Need : std::uint8_t { required, optional };

// The shortest wind-up or fuse. It lets an attack reach every client's screen before it strikes.
inline constexpr std::int32_t min_warning_ms = 300;
inline constexpr std::int32_t max_pellets = 32;

// Each `fields` lists a section's keys with their ranges, for the file and for the wire.
struct PlayerTuning {
    std::int32_t radius = 0;
    std::int32_t health = 0;
    std::int32_t speed = 0;
    std::int32_t acceleration = 0;
    std::int32_t friction = 0;
    std::int32_t respawn_ms = 0;
    std::int32_t shield_ms = 0;
    std::int32_t roll_speed = 0;
    std::int32_t roll_ms = 0;
    std::int32_t roll_rest_ms = 0;
    std::int32_t swap_ms = 0;

    bool operator==(const PlayerTuning&) const = default;
    void fields(auto& field) {
        field("radius", radius, 4, 15);
        field("health", health, 1, 1000);
        field("speed", speed, 30, 600);
        field("acceleration", acceleration, 100, 50'000);
        field("friction", friction, 100, 50'000);
        field("respawn_ms", respawn_ms, 500, 30'000);
        field("shield_ms", shield_ms, 0, 10'000);
        field("roll_speed", roll_speed, 30, 900);
        field("roll_ms", roll_ms, 50, 1000);
        field("roll_rest_ms", roll_rest_ms, 0, 4000);
        field("swap_ms", swap_ms, 0, 2000);
    }
};

struct WeaponTuning {
    std::int32_t damage = 0;
    std::int32_t interval_ms = 0;
    std::int32_t speed = 0;
    std::int32_t flight_ms = 0;
    std::int32_t radius = 0;
    std::int32_t pellets = 0;
    std::int32_t fan_degrees = 0;
    std::int32_t scatter_degrees = 0;
    std::int32_t pellet_ms = 0;
    std::int32_t reach = 0;
    std::int32_t knockback = 0;
    std::int32_t ammo = 0;

    bool operator==(const WeaponTuning&) const = default;
    void fields(auto& field) {
        field("damage", damage, 0, 1000);
        field("interval_ms", interval_ms, 17, 8000, Need::optional);
        field("speed", speed, 0, 60'000, Need::optional);
        field("flight_ms", flight_ms, 17, 4000, Need::optional);
        field("radius", radius, 0, 15, Need::optional);
        field("pellets", pellets, 1, max_pellets, Need::optional);
        field("fan_degrees", fan_degrees, 0, 1080, Need::optional);
        field("scatter_degrees", scatter_degrees, 0, 90, Need::optional);
        field("pellet_ms", pellet_ms, 0, 100, Need::optional);
        field("reach", reach, 0, 255, Need::optional);
        field("knockback", knockback, 0, 900, Need::optional);
        field("ammo", ammo, 0, 999, Need::optional);
    }
};

struct EnemyTuning {
    std::int32_t health = 0;
    std::int32_t radius = 0;
    std::int32_t speed = 0;
    std::int32_t range = 0;
    std::int32_t distance = 0;
    std::int32_t windup_ms = 0;
    std::int32_t cost = 0;
    std::int32_t first_wave = 0;

    bool operator==(const EnemyTuning&) const = default;
    void fields(auto& field) {
        field("health", health, 1, 100'000);
        field("radius", radius, 4, 48);
        field("speed", speed, 10, 600);
        field("range", range, 16, 600);
        field("distance", distance, 0, 600, Need::optional);
        field("windup_ms", windup_ms, min_warning_ms, 2000);
        field("cost", cost, 1, 100, Need::optional);
        field("first_wave", first_wave, 1, 99, Need::optional);
    }
};

struct MapObjectTuning {
    std::int32_t barrel_health = 0;
    std::int32_t barrel_fuse_ms = 0;
    std::int32_t crate_health = 0;
    std::int32_t crate_drop_percent = 0;
    std::int32_t door_health = 0;
    std::int32_t door_reach = 0;
    std::int32_t prop_return_ms = 0;
    std::int32_t pickup_reach = 0;
    std::int32_t pickup_return_ms = 0;
    std::int32_t drop_ms = 0;
    std::int32_t heal = 0;
    std::int32_t ammo_percent = 0;

    bool operator==(const MapObjectTuning&) const = default;
    void fields(auto& field) {
        field("barrel_health", barrel_health, 1, 10'000);
        field("barrel_fuse_ms", barrel_fuse_ms, min_warning_ms, 2000);
        field("crate_health", crate_health, 1, 10'000);
        field("crate_drop_percent", crate_drop_percent, 0, 100);
        field("door_health", door_health, 1, 10'000);
        field("door_reach", door_reach, 40, 200);
        field("prop_return_ms", prop_return_ms, 1000, 3'600'000);
        field("pickup_reach", pickup_reach, 8, 64);
        field("pickup_return_ms", pickup_return_ms, 1000, 3'600'000);
        field("drop_ms", drop_ms, 1000, 600'000);
        field("heal", heal, 1, 1000);
        field("ammo_percent", ammo_percent, 1, 100);
    }
};

struct CoopTuning {
    std::int32_t waves = 0;
    std::int32_t first_budget = 0;
    std::int32_t budget_growth = 0;
    std::int32_t percent_per_player = 0;
    std::int32_t max_alive = 0;
    std::int32_t spawn_ms = 0;
    std::int32_t rest_ms = 0;
    std::int32_t revive_ms = 0;
    std::int32_t revive_reach = 0;
    std::int32_t revive_percent = 0;
    std::int32_t drop_percent = 0;

    bool operator==(const CoopTuning&) const = default;
    void fields(auto& field) {
        field("waves", waves, 1, 99);
        field("first_budget", first_budget, 1, 1000);
        field("budget_growth", budget_growth, 0, 1000);
        field("percent_per_player", percent_per_player, 0, 200);
        field("max_alive", max_alive, 1, 400);
        field("spawn_ms", spawn_ms, 17, 10'000);
        field("rest_ms", rest_ms, 1000, 60'000);
        field("revive_ms", revive_ms, 100, 10'000);
        field("revive_reach", revive_reach, 16, 200);
        field("revive_percent", revive_percent, 1, 100);
        field("drop_percent", drop_percent, 0, 100);
    }
};

// The bonus for one level of each of co-op's perks, in percent.
struct PerkTuning {
    std::array<std::int32_t, coop_perks> percent{};

    bool operator==(const PerkTuning&) const = default;
    void fields(auto& field) {
        for (std::size_t perk = 0; perk < percent.size(); ++perk) {
            field(perk_names[perk], percent[perk], 0, perk == index_of(Perk::speed) ? 25 : 100);
        }
    }
};

// What one level of each further perk is worth.
struct UpgradeTuning {
    std::array<std::int32_t, perk_names.size() - coop_perks> amounts{};

    bool operator==(const UpgradeTuning&) const = default;

    void fields(auto& field) {
        for (std::size_t at = 0; at < amounts.size(); ++at)
            field(perk_names[coop_perks + at], amounts[at], 0, 100);
    }
};

struct CampaignTuning {
    std::int32_t first_budget = 0;
    std::int32_t budget_growth = 0;
    std::int32_t percent_per_player = 0;
    std::int32_t health_per_player = 0;
    std::int32_t damage_per_player = 0;
    std::int32_t health_per_level = 0;
    std::int32_t percent_per_loop = 0;
    std::int32_t max_alive = 0;
    std::int32_t wake_distance = 0;
    std::int32_t drop_percent = 0;
    std::int32_t heal_percent = 0;
    std::int32_t own_blast_damage = 0;
    std::int32_t crawl_speed = 0;
    std::int32_t exit_ms = 0;
    std::int32_t upgrade_ms = 0;

    bool operator==(const CampaignTuning&) const = default;

    void fields(auto& field) {
        field("first_budget", first_budget, 1, 1000);
        field("budget_growth", budget_growth, 0, 100);
        field("percent_per_player", percent_per_player, 0, 200);
        field("health_per_player", health_per_player, 0, 200);
        field("damage_per_player", damage_per_player, 0, 50);
        field("health_per_level", health_per_level, 0, 100);
        field("percent_per_loop", percent_per_loop, 0, 200);
        field("max_alive", max_alive, 1, 400);
        field("wake_distance", wake_distance, 32, 1000);
        field("drop_percent", drop_percent, 0, 100);
        field("heal_percent", heal_percent, 0, 100);
        field("own_blast_damage", own_blast_damage, 0, 1000);
        field("crawl_speed", crawl_speed, 0, 300);
        field("exit_ms", exit_ms, 1000, 60'000);
        field("upgrade_ms", upgrade_ms, 1000, 60'000);
    }
};

// One of the campaign's difficulties.
struct DifficultyTuning {
    std::int32_t damage_percent = 0;
    std::int32_t health_percent = 0;
    std::int32_t budget_percent = 0;

    bool operator==(const DifficultyTuning&) const = default;

    void fields(auto& field) {
        field("damage_percent", damage_percent, 10, 400);
        field("health_percent", health_percent, 10, 400);
        field("budget_percent", budget_percent, 10, 400);
    }
};

struct FlagTuning {
    std::int32_t reach = 0;
    std::int32_t return_ms = 0;
    std::int32_t respawn_ms = 0;

    bool operator==(const FlagTuning&) const = default;

    void fields(auto& field) {
        field("reach", reach, 8, 64);
        field("return_ms", return_ms, 1000, 60'000);
        field("respawn_ms", respawn_ms, 500, 30'000);
    }
};

struct BotTuning {
    std::int32_t sight = 0;
    std::int32_t distance = 0;
    std::int32_t reaction_ms = 0;
    std::int32_t aim_error_degrees = 0;
    std::int32_t turn_degrees_per_second = 0;
    std::int32_t dodge_percent = 0;

    bool operator==(const BotTuning&) const = default;
    void fields(auto& field) {
        field("sight", sight, 32, 1000);
        field("distance", distance, 0, 1000);
        field("reaction_ms", reaction_ms, 0, 5000);
        field("aim_error_degrees", aim_error_degrees, 0, 90);
        field("turn_degrees_per_second", turn_degrees_per_second, 30, 10'000);
        field("dodge_percent", dodge_percent, 0, 100);
    }
};

struct BallTuning {
    static constexpr std::int32_t max_speed = 1500;

    std::int32_t match_seconds = 0;
    std::int32_t countdown_ms = 0;
    std::int32_t goal_ms = 0;
    std::int32_t restart_ms = 0;
    std::int32_t player_radius = 0;
    std::int32_t speed = 0;
    std::int32_t acceleration = 0;
    std::int32_t dash_speed = 0;
    std::int32_t dash_ms = 0;
    std::int32_t dash_rest_ms = 0;
    std::int32_t kick_reach = 0;
    std::int32_t kick_speed = 0;
    std::int32_t kick_ms = 0;
    std::int32_t kick_rest_ms = 0;
    std::int32_t ball_radius = 0;
    std::int32_t mass_percent = 0;
    std::int32_t friction_percent = 0;
    std::int32_t wall_bounce_percent = 0;
    std::int32_t body_bounce_percent = 0;
    std::int32_t top_speed = 0;

    bool operator==(const BallTuning&) const = default;
    void fields(auto& field) {
        field("match_seconds", match_seconds, 0, 3600);
        field("countdown_ms", countdown_ms, 500, 10'000);
        field("goal_ms", goal_ms, 500, 10'000);
        field("restart_ms", restart_ms, 500, 10'000);
        field("player_radius", player_radius, 6, 15);
        field("speed", speed, 30, 600);
        field("acceleration", acceleration, 100, 50'000);
        field("dash_speed", dash_speed, 30, 900);
        field("dash_ms", dash_ms, 50, 1000);
        field("dash_rest_ms", dash_rest_ms, 200, 3000);
        field("kick_reach", kick_reach, 1, 32);
        field("kick_speed", kick_speed, 30, max_speed);
        field("kick_ms", kick_ms, 17, 1000);
        field("kick_rest_ms", kick_rest_ms, 200, 2000);
        field("ball_radius", ball_radius, 6, 15);
        field("mass_percent", mass_percent, 5, 400);
        field("friction_percent", friction_percent, 0, 900);
        field("wall_bounce_percent", wall_bounce_percent, 0, 100);
        field("body_bounce_percent", body_bounce_percent, 0, 100);
        field("top_speed", top_speed, 30, max_speed);
    }
};

struct Tuning {
    PlayerTuning player;
    std::array<WeaponTuning, weapon_names.size()> weapons;
    std::array<EnemyTuning, enemy_kinds> enemies;
    MapObjectTuning map_objects;
    CoopTuning coop;
    PerkTuning perks;
    std::array<BotTuning, 3> bots;
    BallTuning ball;
    UpgradeTuning upgrades;
    CampaignTuning campaign;
    std::array<DifficultyTuning, 3> difficulties;
    FlagTuning ctf;

    bool operator==(const Tuning&) const = default;
    const WeaponTuning& of(Weapon weapon) const { return weapons[index_of(weapon)]; }
    const EnemyTuning& of(Kind enemy) const { return enemies[enemy_index(enemy)]; }
    const BotTuning& of(Skill skill) const { return bots[index_of(skill)]; }
    constexpr std::int32_t of(Perk perk) const {
        return index_of(perk) < coop_perks ? perks.percent[index_of(perk)]
                                           : upgrades.amounts[index_of(perk) - coop_perks];
    }
    // The radius of a fighter's hit circle.
    Fixed radius(Kind kind) const { return Fixed::pixels(is_enemy(kind) ? of(kind).radius : player.radius); }

    std::int32_t widest_radius() const {
        const auto widest = std::ranges::max_element(enemies, {}, &EnemyTuning::radius);
        return std::max(widest->radius, player.radius);
    }

    void sections(auto&& section) {
        first_sections(section);
        later_sections(section);
    }

    // All that dm, tdm, coop and ball use. Protocol 2 carries exactly these, so the list must not change.
    void first_sections(auto&& section) {
        constexpr std::array bot_names{"easy_bot", "normal_bot", "hard_bot"};
        section("player", player);
        for (std::size_t at = 0; at < index_of(Weapon::rifle); ++at) section(weapon_names[at], weapons[at]);
        for (std::size_t at = 0; at < coop_enemy_kinds; ++at)
            section(kind_names[index_of(enemy_table[at].kind)], enemies[at]);
        section("things", map_objects);
        section("coop", coop);
        section("perks", perks);
        for (std::size_t at = 0; at < bots.size(); ++at) section(bot_names[at], bots[at]);
        section("ball", ball);
    }

    // A tuning file may lack these.
    void later_sections(auto&& section) {
        constexpr std::array difficulty_names{"easy_run", "normal_run", "hard_run"};
        for (std::size_t at = index_of(Weapon::rifle); at < weapons.size(); ++at)
            section(weapon_names[at], weapons[at]);
        for (std::size_t at = coop_enemy_kinds; at < enemies.size(); ++at)
            section(kind_names[index_of(enemy_table[at].kind)], enemies[at]);
        section("upgrades", upgrades);
        section("campaign", campaign);
        for (std::size_t at = 0; at < difficulties.size(); ++at)
            section(difficulty_names[at], difficulties[at]);
        section("ctf", ctf);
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

constexpr std::int32_t steps_of_degrees(std::int32_t degrees) {
    return degrees * Angle::turn / 360;
}

}  // namespace shrapnel::game
