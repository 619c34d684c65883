// The arrows at the screen's edge that point to what attacks or aims from outside it.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Draws over the rest of the HUD.
void draw_threat_marks(Widgets& widgets, std::span<const Threat> threats);

}  // namespace shrapnel::ui
