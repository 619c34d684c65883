// Groups of widgets, and words, that several screens show.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

inline constexpr auto mode_titles = column(game::mode_table, &game::ModeRow::title);

// Map, mode, limits and bots, for a host.
void match_form(Widgets& widgets);
// The addresses to give to friends.
void invitation(Widgets& widgets);
// Buttons to change team, to watch, or to play again. True if one was pressed.
bool side_buttons(Widgets& widgets, const client::LobbyState& lobby, const protocol::MatchInfo& match);
// The keys, named as the current layout prints them.
std::string controls_hint(const Settings& settings, const KeyLabel& label);

}  // namespace shrapnel::ui
