// The servers on the LAN, and the favourite and recent ones, two lines each.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// A click puts that server's address in `address`. Returns true if the server that was already selected is
// clicked again, as in a double click.
bool draw_server_list(Widgets& widgets, std::string& address);

}  // namespace shrapnel::ui
