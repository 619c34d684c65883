// The controls of a demo that is playing.
#pragma once

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

void draw_demo_bar(Kit& kit, const client::demo::Playback& demo);

}  // namespace shrapnel::ui
