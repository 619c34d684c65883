// The menu that Esc opens in a match.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Where the player asks to go from a menu or from the room.
enum class MenuChoice : std::uint8_t { stay, close, options, players };

MenuChoice draw_match_menu(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match);

}  // namespace shrapnel::ui
