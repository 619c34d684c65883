// For a host: the server's last frames, each a bar of its phases.
#pragma once

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

void draw_perf_graph(Kit& kit);

}  // namespace shrapnel::ui
