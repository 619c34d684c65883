// The choice of an upgrade: between the waves of co-op, and between the levels of the campaign.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Draws small cards at the bottom of the screen, while the fight goes on.
void draw_wave_upgrades(Widgets& widgets, const client::LobbyState& lobby, const game::Tuning& tuning);
// Covers the world. A player who has chosen, and a spectator, are shown who is awaited.
void draw_upgrade_screen(Widgets& widgets, const client::MatchView& match, const game::Run& run,
                         const client::Scene& scene);

}  // namespace shrapnel::ui
