// The kinds of actor and team, with the names that files, commands and screens use for them.
#pragma once

#include <array>
#include <cstdint>

#include "game/table.hpp"

namespace shrapnel::game {

// A kind's position is its number on the wire, so a new one goes at the end.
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
    brute,
    mortar,
    mite,
    splitter,
    nest,
    turret,
    phantom,
    mender,
    lancer,  // The campaign's enemies,
    crusher,
    broodmother,
    warden,  // and its bosses.
    chest,
    exit,
};
inline constexpr std::array kind_names{"player",      "spectator", "rusher",  "gunner", "sniper", "spreader",
                                       "exploder",    "boss",      "barrel",  "crate",  "door",   "health",
                                       "ammo",        "weapon",    "brute",   "mortar", "mite",   "splitter",
                                       "nest",        "turret",    "phantom", "mender", "lancer", "crusher",
                                       "broodmother", "warden",    "chest",   "exit"};
static_assert(kind_names.size() == index_of(Kind::exit) + 1);

inline constexpr std::size_t coop_enemy_kinds = 6;
inline constexpr std::size_t enemy_kinds = 18;

constexpr bool is_enemy(Kind kind) {
    return (kind >= Kind::rusher && kind <= Kind::boss) || (kind >= Kind::brute && kind <= Kind::warden);
}
constexpr bool is_boss(Kind kind) {
    return kind == Kind::boss || (kind >= Kind::crusher && kind <= Kind::warden);
}
constexpr bool is_prop(Kind kind) {
    return kind >= Kind::barrel && kind <= Kind::door;
}
constexpr bool is_pickup(Kind kind) {
    return (kind >= Kind::health && kind <= Kind::weapon) || kind == Kind::chest;
}
// Fighters are the actors that move and have a hit circle: players and enemies.
constexpr bool is_fighter(Kind kind) {
    return kind == Kind::player || is_enemy(kind);
}
constexpr std::size_t enemy_index(Kind kind) {
    return kind <= Kind::boss ? index_of(kind) - index_of(Kind::rusher)
                              : coop_enemy_kinds + index_of(kind) - index_of(Kind::brute);
}

// Players on team `none` fight everyone. In co-op the players are blue.
enum class Team : std::uint8_t { none, red, blue, horde };
// The type is written out because, with a deduced one, g++ 12 for Windows defines this array twice.
inline constexpr std::array<const char*, 4> team_names{"none", "red", "blue", "horde"};

constexpr bool are_friends(Team a, Team b) {
    return a == b && a != Team::none;
}

// How well a bot plays, and how hard a campaign is.
enum class Skill : std::uint8_t { easy, normal, hard };
inline constexpr std::array<const char*, 3> skill_names{"easy", "normal", "hard"};

}  // namespace shrapnel::game
