// --check-map and --render-map.
#pragma once

#include "app/context.hpp"

namespace shrapnel::app {

Outcome run_map_check(Context& context);
Outcome run_map_render(Context& context);

}  // namespace shrapnel::app
