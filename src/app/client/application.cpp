#include "app/client/application.hpp"

namespace shrapnel::app {

ClientApplication::ClientApplication(Context& context, ClientEnvironment environment, ClientFigures& figures)
    : context_{context},
      environment_{std::move(environment)},
      connection_{context, environment_, settings_, figures} {
    context.console.add(settings_.variables());
    context.console.add(ui_settings_.variables());
}

Result<> ClientApplication::open_window() {
    auto devices = Devices::open(context_);
    if (!devices) return fail(devices);
    // A page fetches the sounds later.
    if (!environment_.in_page) devices->audio->start();
    context_.user_data.load_known_servers();
    window_ = std::make_unique<GameWindow>(context_, environment_, settings_, ui_settings_, connection_,
                                           demos_, std::move(*devices));
    return {};
}

}  // namespace shrapnel::app
