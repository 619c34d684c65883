// For a host: the server's last frames, each a bar of its phases.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

void draw_perf_graph(Widgets& widgets);

}  // namespace shrapnel::ui
