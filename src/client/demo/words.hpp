// The numbers that a demo has for the game's kinds of thing. The enums may be reordered; these tables only
// ever grow at their ends.
#pragma once

#include "client/lobby_state.hpp"
#include "client/scene.hpp"

namespace shrapnel::client::demo {

inline constexpr std::array modes{game::ModeId::dm, game::ModeId::tdm, game::ModeId::coop,
                                  game::ModeId::ball};
inline constexpr std::array teams{game::Team::none, game::Team::red, game::Team::blue, game::Team::horde};
inline constexpr std::array phases{Phase::playing, Phase::results};
inline constexpr std::array standings{Standing::guest, Standing::host, Standing::bot};
inline constexpr std::array relations{Relation::own, Relation::friendly, Relation::hostile};

inline constexpr auto kinds = [] {
    using enum game::Kind;
    return std::array{player, spectator, rusher, gunner, sniper, spreader, exploder,
                      boss,   barrel,    crate,  door,   health, ammo,     weapon};
}();

inline constexpr auto weapons = [] {
    using enum game::Weapon;
    return std::array{pistol, smg,  shotgun, rail,   launcher, blade, bite,    burst,
                      bolt,   ring, bomb,    spiral, fan,      fuel,  ricochet};
}();

// Those that tell only the own player something are not recorded.
inline constexpr auto effect_types = [] {
    using enum Effect::Type;
    return std::array{wind_up, shot, wall_hit, body_hit, deflection, blast, death,   spawn,    revival,
                      roll,    door, kick,     thud,     post,       beep,  whistle, red_goal, blue_goal};
}();

static_assert(modes.size() == game::mode_names.size() && kinds.size() == game::kind_names.size() &&
              weapons.size() == game::weapon_names.size());

}  // namespace shrapnel::client::demo
