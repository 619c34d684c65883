// Groups of widgets, and texts, that several screens share.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// A list of the modes, which reads `shown` while it is closed. Returns the mode that was picked, or null.
const game::ModeRow* mode_picker(Widgets& widgets, const char* shown);
// Buttons to change team, to watch, or to play again. True if one was pressed. Each has a row of its own,
// unless `switch_width` leaves room beside the first.
bool team_buttons(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                  float switch_width = -1);
// Leave, or for a host whom others can join, Stop hosting.
void leave_button(Widgets& widgets);
// What the action is bound to on the device that was used last. It must have a gamepad button.
std::string key_for(const Widgets& widgets, Action action);
// The keys, named as the current layout prints them.
std::string controls_hint(const Settings& settings, const KeyLabel& label);

}  // namespace shrapnel::ui
