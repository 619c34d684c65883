// Where a campaign run stands, and what the team is to do next.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Such as "1-2", for the second level of the first area.
std::string level_number(std::int32_t level);

void draw_level_status(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                       const game::Run& run);
// Names the level for a few seconds after the arrival in it.
void draw_title_card(Widgets& widgets, const game::Run& run);

}  // namespace shrapnel::ui
