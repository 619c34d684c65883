#include "app/context.hpp"

#include <algorithm>

#include "platform/process.hpp"

namespace shrapnel::app {

Context::Context(Options launch_options, std::string assets_folder, Log& output, Report& figures)
    : options{std::move(launch_options)},
      assets{std::move(assets_folder)},
      log{output},
      report{figures},
      home{options.home, options.dedicated ? "dedicated.cfg" : "settings.cfg", log},
      library{disk, {home.maps_folder(), assets + "/maps"}},
      console{log, disk} {
    console.add(server_settings.variables());
    console.add(client_settings.variables());
    console.add(ui_settings.variables());
    console.add(net_settings.variables());
    console.add({"quit", "", "Tells the other players and exits.", 0, 0, [this](Arguments) {
                     quit_ = true;
                     return Result<>{};
                 }});
    console.on_change([this](const Variable& variable, Origin origin) {
        if (origin == Origin::user && variable.about().flags == VariableFlags::saved)
            home.note_setting(variable);
        for (const auto& listener : listeners_) listener(variable);
    });
}

Outcome Context::configure() {
    console.begin_launch();
    if (options.swarm == 0) home.load_settings(console);
    for (const std::string& path : options.configs) {
        if (const auto done = console.run_file(path); !done) return Failure{done.error()};
    }
    for (const Words& words : options.commands) {
        if (const auto done = console.run(words); !done) return Failure{done.error(), Failure::bad_usage};
    }
    launch_commands_ = console.end_launch();
    return std::nullopt;
}

Outcome Context::run_launch_commands() {
    // A `say` that stands before the `connect` or `host` it is meant for waits for it.
    const auto starts = [](const DeferredCommand& command) {
        return command.words[0] == "connect" || command.words[0] == "host";
    };
    std::stable_partition(
        launch_commands_.begin(),
        std::ranges::find_if(launch_commands_.rbegin(), launch_commands_.rend(), starts).base(),
        [](const DeferredCommand& command) { return command.words[0] != "say"; });
    for (const auto& [words, place] : launch_commands_) {
        if (const auto done = console.run(words); !done) return Failure{place + done.error()};
    }
    return std::nullopt;
}

bool Context::should_stop() const {
    return quit_ || platform::stop_requested();
}

}  // namespace shrapnel::app
