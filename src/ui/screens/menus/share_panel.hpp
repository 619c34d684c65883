// What a host gives to friends: the invite, addresses, browser links with a QR code, and the key that they
// can check.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

void draw_share_addresses(Widgets& widgets);

}  // namespace shrapnel::ui
