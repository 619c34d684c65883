// The ways to run the program. Each function returns when its run is over.
#pragma once

#include "app/program.hpp"

namespace shrapnel::app {

Outcome run_desktop(Program& program);
Outcome run_dedicated(Program& program);
// Checks all that a dedicated server would check before it opens anything.
Outcome run_config_check(Program& program);
Outcome run_swarm(Program& program);

}  // namespace shrapnel::app
