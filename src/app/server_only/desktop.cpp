// Takes the place of app/desktop/ in the server-only build.
#include "app/run/run.hpp"

namespace shrapnel::app {

Outcome run_desktop(Program& /*program*/) {
    return Failure{
        "this is the server-only build, which has no window; start a server with --dedicated, or use the "
        "full "
        "game to play",
        Failure::bad_usage};
}

}  // namespace shrapnel::app
