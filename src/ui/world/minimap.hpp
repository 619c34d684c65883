// The map in small, in the top right corner.
#pragma once

#include "client/lobby_state.hpp"
#include "ui/world/canvas.hpp"

namespace shrapnel::ui {

// The most that it takes up, in the picture's pixels.
inline constexpr Point minimap_size{96, 64};

// It shows the walls around the own player, pickups, friends and the horde, but no rival players. A map
// that is in view whole gets none.
void draw_minimap(Canvas& canvas, const game::Map& map, const client::Scene& scene);

}  // namespace shrapnel::ui
