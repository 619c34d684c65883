// The kinds of thing in the game, with the names that files, commands and screens use for them.
#pragma once

#include <array>
#include <cstdint>

namespace shrapnel::game {

template <typename Enum>
constexpr std::size_t index_of(Enum value) {
    return static_cast<std::size_t>(value);
}

enum class Kind : std::uint8_t {
    player,
    spectator,
    rusher,
    gunner,
    sniper,
    spreader,
    exploder,
    boss,  // Enemies.
    barrel,
    crate,
    door,  // Props: each fills a tile until it is broken.
    health,
    ammo,
    weapon,  // Pickups.
};
inline constexpr std::array kind_names{"player",   "spectator", "rusher", "gunner", "sniper",
                                       "spreader", "exploder",  "boss",   "barrel", "crate",
                                       "door",     "health",    "ammo",   "weapon"};
inline constexpr std::size_t enemy_kinds = 6;

constexpr bool is_enemy(Kind kind) {
    return kind >= Kind::rusher && kind <= Kind::boss;
}
constexpr bool is_prop(Kind kind) {
    return kind >= Kind::barrel && kind <= Kind::door;
}
constexpr bool is_pickup(Kind kind) {
    return kind >= Kind::health;
}
// Those who move, and whom shots meet by their circle.
constexpr bool is_fighter(Kind kind) {
    return kind == Kind::player || is_enemy(kind);
}
constexpr std::size_t enemy_index(Kind kind) {
    return index_of(kind) - index_of(Kind::rusher);
}

// With `none` it is everyone for themselves. In co-op the players are blue.
enum class Team : std::uint8_t { none, red, blue, horde };
inline constexpr std::array team_names{"none", "red", "blue", "horde"};

constexpr bool are_friends(Team a, Team b) {
    return a == b && a != Team::none;
}

enum class Weapon : std::uint8_t {
    pistol,
    smg,
    shotgun,
    rail,
    launcher,
    blade,  // Those that players carry.
    bite,
    burst,
    bolt,
    ring,
    bomb,
    spiral,
    fan,       // The enemies', in their order; the boss has two.
    fuel,      // A barrel's.
    ricochet,  // What a blade sends back.
};
inline constexpr std::array weapon_names{"pistol", "smg",    "shotgun", "rail", "launcher",
                                         "blade",  "bite",   "burst",   "bolt", "ring",
                                         "bomb",   "spiral", "fan",     "fuel", "ricochet"};
inline constexpr std::size_t carried_weapons = 6;

// These are fixed and announced well before they strike, and meet players where they are now.
constexpr bool is_telegraphed(Weapon weapon) {
    return weapon >= Weapon::bite && weapon <= Weapon::fuel;
}

enum class Style : std::uint8_t {
    bullet,   // Flies straight and stops at the first thing it meets.
    beam,     // Goes through everyone up to the first wall.
    grenade,  // Bounces off walls, and ends in a blast.
    swing,    // Strikes an arc, and for a moment turns bullets back.
    blast,    // Goes off where it is.
};

constexpr Style style_of(Weapon weapon) {
    switch (weapon) {
        case Weapon::rail: return Style::beam;
        case Weapon::launcher: return Style::grenade;
        case Weapon::blade: return Style::swing;
        case Weapon::bomb:
        case Weapon::fuel: return Style::blast;
        default: return Style::bullet;
    }
}

enum class Perk : std::uint8_t { damage, fire_rate, speed, health, agility };
inline constexpr std::array perk_names{"damage", "fire_rate", "speed", "health", "agility"};

enum class Skill : std::uint8_t { easy, normal, hard };

enum class ModeId : std::uint8_t { dm, tdm, coop, ball };
inline constexpr std::array mode_names{"dm", "tdm", "coop", "ball"};
// The map that each is played on unless another is chosen.
inline constexpr std::array usual_maps{"yard", "yard", "generated", "pitch"};

constexpr bool is_red_against_blue(ModeId mode) {
    return mode == ModeId::tdm || mode == ModeId::ball;
}

}  // namespace shrapnel::game
