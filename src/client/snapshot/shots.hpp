// Turns pellets, attacks and changes in an actor into the parts of a scene. Prediction, interpolation and
// demos share these.
#pragma once

#include "client/scene.hpp"
#include "game/world.hpp"

namespace shrapnel::client {

// Adds a bullet as it is `fraction` of the way through `tick`. Beams, swings and blasts are shown as effects,
// so they add nothing here.
void add_bullet(Scene& scene, const game::Bullet& bullet, const game::Rules& rules, Tick tick, float fraction,
                Relation relation);

// The effect that shows how an actor has changed, if there is one. An enemy that has blinked gets `spawn`,
// and one that has been mended gets `revival`.
std::optional<Effect::Type> change_between(const SceneActor& before, bool respawned, const SceneActor& actor);
// Adds one effect, or one for each beam of a player's attack.
void add_shot_effects(const game::Attack& attack, const game::Rules& rules, const game::Terrain& terrain,
                      Effects& effects);

}  // namespace shrapnel::client
