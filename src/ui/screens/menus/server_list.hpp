// The servers on the LAN, and the favourite and recent ones, two lines each.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// A click puts a server's address in `address`. True if the one that was there already was clicked, as in a
// double click.
bool draw_server_list(Widgets& widgets, std::string& address);

}  // namespace shrapnel::ui
