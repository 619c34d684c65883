// The pre-match room: players, ready marks, the match's settings and chat.
#pragma once

#include "ui/screens/chat.hpp"

namespace shrapnel::ui {

void draw_room(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match, Chat& chat);

}  // namespace shrapnel::ui
