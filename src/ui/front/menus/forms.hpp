// Groups of widgets, and words, that several screens show.
#pragma once

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

inline constexpr std::array mode_titles{"Deathmatch", "Team deathmatch", "Co-op", "Ball"};

// Map, mode, limits and bots, for a host.
void match_form(Kit& kit);
// The addresses to give to friends.
void invitation(Kit& kit);
// Buttons to change team, to watch, or to play again. True if one was pressed.
bool side_buttons(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match);
// The keys, named as the current layout prints them.
std::string controls_hint(const Settings& settings, const KeyLabel& label);

}  // namespace shrapnel::ui
