// The screen that lists the user's demos.
#pragma once

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

// False once it has been closed.
bool draw_demo_list(Kit& kit);

}  // namespace shrapnel::ui
