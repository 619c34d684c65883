// A demo stores an enum value as its position in one of these tables. So the enums may be reordered, but the
// tables may only grow at their ends.
#pragma once

#include "client/lobby_state.hpp"
#include "client/scene.hpp"

namespace shrapnel::client::demo {

inline constexpr std::array teams{game::Team::none, game::Team::red, game::Team::blue, game::Team::horde};
inline constexpr std::array phases{Phase::playing, Phase::results};
inline constexpr std::array roles{PlayerRole::guest, PlayerRole::host, PlayerRole::bot};
inline constexpr std::array relations{Relation::own, Relation::friendly, Relation::hostile};

inline constexpr auto kinds = [] {
    using enum game::Kind;
    return std::array{player, spectator, rusher,  gunner,      sniper, spreader, exploder,
                      boss,   barrel,    crate,   door,        health, ammo,     weapon,
                      brute,  mortar,    mite,    splitter,    nest,   turret,   phantom,
                      mender, lancer,    crusher, broodmother, warden, chest,    game::Kind::exit};
}();

// Effects that concern only the own player, such as a hit marker, are not recorded.
inline constexpr auto effect_types = [] {
    using enum Effect::Type;
    return std::array{wind_up, shot, wall_hit, body_hit, deflection, blast, death,   spawn,    revival,
                      roll,    door, kick,     thud,     post,       beep,  whistle, red_goal, blue_goal};
}();

static_assert(kinds.size() == game::kind_names.size());

}  // namespace shrapnel::client::demo
