// The minimap, in the top right corner.
#pragma once

#include "client/lobby_state.hpp"
#include "ui/world/canvas.hpp"

namespace shrapnel::ui {

// The minimap's largest size, in the DrawList's pixels.
inline constexpr Point minimap_size{96, 64};

// Shows the walls around the own player, pickups, friends and the horde, but no rival players. The exit, the
// flags and whoever a run marks are shown wherever they are. Nothing is drawn if the whole map is in view.
void draw_minimap(Canvas& canvas, const game::Map& map, const client::Scene& scene,
                  const game::Progress& progress);

}  // namespace shrapnel::ui
