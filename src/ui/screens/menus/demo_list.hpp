// The screen that lists the user's demos.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Returns false once the list has been closed.
bool draw_demo_list(Widgets& widgets);

}  // namespace shrapnel::ui
