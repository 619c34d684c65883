// The arrows at the screen's edge that lead to teammates, the exit, the last enemies and the flags.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

void draw_guide_arrows(Widgets& widgets, const client::LobbyState& lobby, const client::Scene& scene);

}  // namespace shrapnel::ui
