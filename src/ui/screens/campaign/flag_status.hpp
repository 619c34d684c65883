// The state of a round of capture the flag: the captures, and where each flag is.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Leaves a gap in its middle for the clock.
void draw_flag_status(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                      const game::FlagGame& flag_game);

}  // namespace shrapnel::ui
