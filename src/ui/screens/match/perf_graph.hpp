// Shows a host how long the server's last frames took. Each frame is a bar, divided into its phases.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

void draw_perf_graph(Widgets& widgets);

}  // namespace shrapnel::ui
