// Finds what attacks the own player, or aims at them, from outside the view. Most weapons reach farther than
// a screen shows, so the HUD marks these at the screen's edge.
#pragma once

#include <vector>

#include "client/scene.hpp"
#include "game/tuning.hpp"
#include "ui/world/camera.hpp"

namespace shrapnel::ui {

struct Threat {
    Vec2f position;          // In the world.
    bool attacking = false;  // An attack is winding up or on its way. Otherwise a player is only aiming.
};

// Returns at most one threat for each direction. Whatever a wall shelters the player from is left out, so the
// marks give away nobody who is hiding.
std::vector<Threat> find_threats(const client::Scene& scene, const game::Map& map, const game::Tuning& tuning,
                                 const Camera& camera);

}  // namespace shrapnel::ui
