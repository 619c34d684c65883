#include "app/program.hpp"

#include "app/server/services/trusted_proxies.hpp"
#include "app/server/sockets.hpp"
#include "engine/text.hpp"
#include "platform/native/worker_thread.hpp"

namespace shrapnel::app {
namespace {

// What a config sets is checked later, all together.
void refuse_bad_addresses(Context& context, std::initializer_list<const TextVariable*> variables) {
    for (const TextVariable* variable : variables) {
        context.console.set_filter(
            *variable, [&context, initial = *variable](const std::string& text) -> Result<std::string> {
                if (context.config.launching() || context.config.reloading() || text == *initial) return text;
                TextVariable wanted = initial;
                return wanted.set(text)
                    .and_then([&] { return bind_address(wanted, 0); })
                    .map([&](const net::Address&) { return text; });
            });
    }
}

// The client part also has the commands that mean the same to an admin as to a player.
void hide_what_is_for_players(Console& console, const Words& server_names) {
    constexpr std::array shared{"say",    "top",  "stats", "matches",     "nextmap",    "timeleft",
                                "record", "stop", "demos", "demo_rename", "demo_delete"};
    for (const std::string& name : console.names()) {
        if (std::ranges::count(server_names, name) == 0 && std::ranges::count(shared, name) == 0)
            console.hide(name);
    }
    for (const char* for_listen_server : {"take_over", "play_on"}) console.hide(for_listen_server);
}

}  // namespace

LogControl::LogControl(Context& context, platform::TerminalLog& terminal)
    : context_{context}, terminal_{terminal} {
    context.console.add(settings_.variables());
    context.console.set_filter(settings_.file, [&context](const std::string& path) -> Result<std::string> {
        // A config may set the variable twice, so its last value is checked when it is applied.
        if (context.config.launching() || context.config.reloading()) return path;
        return platform::check_log_file(path).map([&] { return path; });
    });
    context.config.on_change([this](const Variable&) {
        if (context_.config.launching() || dry_run_) return;
        if (const auto done = apply(); !done) context_.log.error("{}", done.error());
    });
    context.config.on_reload([this] { reopen(); });
}

Result<> LogControl::apply_dry_run() {
    dry_run_ = true;
    return terminal_.configure({.least = LogLevel::warning}).and_then([this] {
        return platform::check_log_file(*settings_.file);
    });
}

void LogControl::reopen() {
    if (const auto done = terminal_.reopen_file(); !done) context_.log.error("{}", done.error());
}

Program::Program(Options launch_options, std::string assets_folder, Report& run_report)
    : options{std::move(launch_options)},
      report{run_report},
      context{std::move(assets_folder), options.home,
              options.acts_as_dedicated() ? "dedicated.cfg" : "settings.cfg", terminal},
      host{context,
           net_settings,
           {.dedicated = options.acts_as_dedicated(),
            .dry_run = options.check_config,
            .default_name =
                [this] {
                    return options.acts_as_dedicated() ? "Shrapnel server"
                                                       : client.settings().profile().name + "'s game";
                }},
           report.server},
      client{context,
             {.network = network,
              .make_executor = platform::WorkerThread::make,
              .local_server = &host,
              .unattended = options.unattended(),
              .headless = options.acts_as_dedicated() || options.swarm > 0},
             report.client} {
    context.disk.accept_inherited_pipes(true);  // Until the config has been read.
    if (options.acts_as_dedicated()) hide_what_is_for_players(context.console, server_names);
    context.console.add(net_settings.variables());
    refuse_bad_addresses(context,
                         {&host.settings().bind, &net_settings.rcon_bind, &net_settings.metrics_bind});
    context.console.set_filter(
        net_settings.public_address, [](const std::string& text) -> Result<std::string> {
            if (trim(text).empty()) return "";
            const auto endpoint = net::parse_endpoint(text);
            if (!endpoint) return fail("sv_public_address must be host:port: {}", endpoint.error());
            return endpoint->text();
        });
    context.console.set_filter(net_settings.web_proxies, [](const std::string& list) {
        return TrustedProxies::parse(list).map([&](const TrustedProxies&) { return list; });
    });
}

Outcome Program::configure() {
    if (options.check_config) {
        context.user_data.make_read_only();
        context.disk.discard_writes();
    }
    terminal.hold_lines();
    Outcome failure = context.config.load(
        {.saved_settings = options.swarm == 0, .files = options.configs, .commands = options.commands});
    context.disk.accept_inherited_pipes(false);
    // This is done after a failure too, so that the failure is logged as far as the config has asked for it.
    const auto applied = options.check_config ? log_control.apply_dry_run() : log_control.apply();
    if (!failure && !applied) failure = Failure{applied.error()};
    return failure;
}

Outcome Program::run_server_launch_commands() {
    if (!log_control.json()) return context.config.run_launch_commands();
    // Nobody typed these commands, so their answers belong to the log and must be JSON too.
    Outcome failure;
    const std::string answers = ConsoleLog::capture([&] { failure = context.config.run_launch_commands(); });
    for (const std::string_view line : split_lines(answers)) {
        if (!line.empty()) context.log.write(line.starts_with('{') ? LogLevel::answer : LogLevel::info, line);
    }
    return failure;
}

}  // namespace shrapnel::app
