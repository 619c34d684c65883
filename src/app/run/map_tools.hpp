// --check-map and --render-map.
#pragma once

#include "app/common/context.hpp"
#include "app/options.hpp"

namespace shrapnel::app {

Outcome run_map_check(Context& context, const Options& options);
Outcome run_map_render(Context& context, const Options& options);

}  // namespace shrapnel::app
