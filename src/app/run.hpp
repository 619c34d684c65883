// The three ways to run.
#pragma once

#include "app/console_log.hpp"
#include "app/playing.hpp"

namespace shrapnel::app {

Outcome run_dedicated(Context& context, Hosting& hosting);
Outcome run_swarm(Context& context);
Outcome run_window(Context& context, Hosting& hosting, Playing& playing, ConsoleLog& log);

}  // namespace shrapnel::app
