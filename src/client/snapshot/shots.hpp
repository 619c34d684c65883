// How pellets, attacks and changes of life look in a scene, whoever's they are.
#pragma once

#include "client/scene.hpp"
#include "game/world.hpp"

namespace shrapnel::client {

// `fraction` of the way through `tick`. Beams, swings and blasts are effects, and add nothing.
void add_bullet(Scene& scene, const game::Bullet& bullet, const game::Rules& rules, Tick tick, float fraction,
                Relation relation);

// What there is to show of the way that an actor has changed, if anything.
std::optional<Effect::Type> change_between(const SceneActor& before, bool respawned, const SceneActor& actor);
Effect shot_effect(const game::Attack& attack, const game::Rules& rules, const game::Terrain& terrain);

}  // namespace shrapnel::client
