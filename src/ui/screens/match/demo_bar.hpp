// The controls of a demo that is playing.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

void draw_demo_bar(Widgets& widgets, const client::demo::Playback& demo);

}  // namespace shrapnel::ui
