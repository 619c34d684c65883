// The pre-match room: players, ready marks, the match's settings and chat.
#pragma once

#include "ui/screens/chat.hpp"
#include "ui/screens/menus/match_menu.hpp"
#include "ui/screens/menus/profile_form.hpp"

namespace shrapnel::ui {

MenuChoice draw_room(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                     Chat& chat, ProfileForm& profile);

}  // namespace shrapnel::ui
