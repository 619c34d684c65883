// The key that pings a place, and the marks on the places that have been pinged.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Both need the model's scene and camera.
void handle_ping_key(Widgets& widgets);
void draw_pings(Widgets& widgets, const client::LobbyState& lobby);

}  // namespace shrapnel::ui
