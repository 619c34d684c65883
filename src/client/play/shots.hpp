// How a pellet and an attack look in a scene, whoever fired them.
#pragma once

#include "client/scene.hpp"
#include "game/world.hpp"

namespace shrapnel::client {

// `fraction` of the way through `tick`. Beams, swings and blasts are effects, and add nothing.
void add_bullet(Scene& scene, const game::Bullet& bullet, const game::Rules& rules, Tick tick, float fraction,
                Relation relation);

Effect shot_effect(const game::Attack& attack, const game::Rules& rules, const game::Terrain& terrain);

}  // namespace shrapnel::client
