// The three ways to run.
#pragma once

#include "app/commands/demos.hpp"
#include "app/console_log.hpp"

namespace shrapnel::app {

Outcome run_dedicated(Context& context, ServerHost& hosting);
// Does all that a dedicated server would up to opening anything.
Outcome run_config_check(Context& context);
Outcome run_swarm(Context& context);
Outcome run_window(Context& context, ServerHost& hosting, ClientSession& playing, Demos& demos,
                   ConsoleLog& log);

}  // namespace shrapnel::app
