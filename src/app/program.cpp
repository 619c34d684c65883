#include "app/program.hpp"

#include "platform/native/worker_thread.hpp"

namespace shrapnel::app {

LogControl::LogControl(Context& context, platform::TerminalLog& terminal) : terminal_{terminal} {
    context.console.add(settings_.variables());
    context.config.on_change([this, &context](const Variable&) {
        if (context.config.launching()) return;
        if (const auto done = apply(); !done) context.log.error("{}", done.error());
    });
}

Program::Program(Options launch_options, std::string assets_folder, Report& run_report)
    : options{std::move(launch_options)},
      report{run_report},
      context{std::move(assets_folder), options.home, options.dedicated ? "dedicated.cfg" : "settings.cfg",
              terminal},
      host{context,
           net_settings,
           {.dedicated = options.dedicated,
            .default_name =
                [this] {
                    return options.dedicated ? "Shrapnel server"
                                             : client.settings().profile().name + "'s game";
                }},
           report.server},
      client{context,
             {.network = network,
              .make_executor = platform::WorkerThread::make,
              .local_server = &host,
              .unattended = options.unattended(),
              .headless = options.dedicated || options.swarm > 0},
             report.client} {
    context.console.add(net_settings.variables());
}

Outcome Program::configure() {
    const ConfigSources sources{.saved_settings = options.swarm == 0 && !options.check_config,
                                .files = options.configs,
                                .commands = options.commands};
    if (auto failure = context.config.load(sources)) return failure;
    if (options.check_config) return std::nullopt;  // A check must not create the log file.
    if (const auto done = log_control.apply(); !done) return Failure{done.error()};
    return std::nullopt;
}

}  // namespace shrapnel::app
