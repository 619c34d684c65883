// What a downed player is told: how they get up again, and what they can do meanwhile.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

void draw_downed_notice(Widgets& widgets, const client::LobbyState& lobby, const client::Scene& scene);

}  // namespace shrapnel::ui
