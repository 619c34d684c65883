#include "app/client/application.hpp"

namespace shrapnel::app {

ClientApplication::ClientApplication(Context& context, ClientEnvironment environment, ClientFigures& figures)
    : environment_{std::move(environment)},
      connection_{context, environment_, settings_, figures},
      commands_{context, environment_, settings_, connection_},
      demos_{context, environment_, connection_} {
    context.console.add(settings_.variables());
    context.console.add(ui_settings_.variables());
}

}  // namespace shrapnel::app
