// The ways to run the program. Each function returns when its run is over.
#pragma once

#include "app/program.hpp"

namespace shrapnel::app {

Outcome run_desktop(Program& program);
Outcome run_dedicated(Program& program);
// Starts a server as `run_dedicated` does and runs the config's commands on it, but serves and saves nothing.
Outcome run_config_check(Program& program);
Outcome run_swarm(Program& program);

}  // namespace shrapnel::app
