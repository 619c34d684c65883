#include "app/context.hpp"

#include <algorithm>

#include "app/console_log.hpp"
#include "engine/text.hpp"
#include "platform/process.hpp"

namespace shrapnel::app {

Context::Context(Options launch_options, std::string assets_folder, platform::TerminalLog& screen,
                 Log& output, Report& figures)
    : options{std::move(launch_options)},
      assets{std::move(assets_folder)},
      terminal{screen},
      log{output},
      report{figures},
      home{options.home, options.dedicated ? "dedicated.cfg" : "settings.cfg", log},
      map_cache{disk, home.map_cache_folder()},
      library{disk, {home.maps_folder(), assets + "/maps"}, &map_cache},
      console{log, disk} {
    console.add(server_settings.variables());
    console.add(client_settings.variables());
    console.add(ui_settings.variables());
    console.add(net_settings.variables());
    console.add(log_settings.variables());
    console.add({"secret", "NAME FILE", "Sets a password from the first line of a file.", 2, 2,
                 [this](Arguments arguments) { return read_secret(arguments[0], arguments[1]); }, nullptr,
                 true});
    console.add({"quit", "", "Tells the other players and exits.", 0, 0, [this](Arguments) {
                     quit_ = true;
                     return Result<>{};
                 }});
    console.on_change([this](const Variable& variable, Origin origin) { note_change(variable, origin); });
}

void Context::note_change(const Variable& variable, Origin origin) {
    if (origin == Origin::launch) set_at_launch_.emplace(variable.about().name);
    if (origin == Origin::user && variable.about().flags == VariableFlags::saved) home.note_setting(variable);
    if (reloading_) return;
    if (const auto done = configured_ ? terminal.configure(log_settings.setup()) : Result<>{}; !done)
        log.error("{}", done.error());
    for (const auto& listener : listeners_) listener(variable);
}

Result<> Context::read_secret(const std::string& variable, const std::string& path) {
    const Variable* target = console.variable(variable);
    if (!target || target->about().flags != VariableFlags::secret)
        return fail("the passwords are sv_password, rcon_password and cl_password");
    const auto bytes = disk.read(path, 4096);
    if (!bytes) return fail(bytes);
    const auto text = decode_text_file(*bytes);
    if (!text) return fail("{}: {}", path, text.error());
    const auto lines = split_lines(*text);
    // An empty one would leave the server open.
    if (lines.empty() || lines[0].empty()) return fail("the first line of {} is empty", path);
    return console.run({"set", variable, std::string{lines[0]}});
}

Result<> Context::read_secrets_from_environment() {
    for (const auto& [variable, name] : {std::pair{"sv_password", "SHRAPNEL_SV_PASSWORD"},
                                         {"rcon_password", "SHRAPNEL_RCON_PASSWORD"},
                                         {"cl_password", "SHRAPNEL_CL_PASSWORD"}}) {
        Result<> done;
        // An empty one is taken as not set, or it would open a server that its config has locked.
        if (const auto value = platform::environment_variable(name); value && !value->empty())
            done = console.run({"set", variable, *value});
        if (const auto path = platform::environment_variable(std::string{name} + "_FILE");
            path && !path->empty())
            done = read_secret(variable, *path);
        if (!done) return fail("{}: {}", name, done.error());
    }
    return {};
}

Outcome Context::read_launch_settings() {
    for (const std::string& path : options.configs) {
        if (const auto done = console.run_file(path); !done) return Failure{done.error()};
    }
    if (const auto done = read_secrets_from_environment(); !done) return Failure{done.error()};
    for (const Words& words : options.commands) {
        if (const auto done = console.run(words); !done) return Failure{done.error(), Failure::bad_usage};
    }
    return std::nullopt;
}

Outcome Context::configure() {
    console.begin_launch();
    if (options.swarm == 0 && !options.check_config) home.load_settings(console);
    set_at_launch_.clear();
    if (auto failure = read_launch_settings()) return failure;
    launch_commands_ = console.end_launch();
    configured_ = !options.check_config;
    if (const auto done = configured_ ? terminal.configure(log_settings.setup()) : Result<>{}; !done)
        return Failure{done.error()};
    return std::nullopt;
}

// What has been taken out of the config goes back to its default. Commands that are no settings do not run
// again.
Result<> Context::reload(const std::function<Result<>()>& check) {
    if (!configured_ || std::exchange(reloading_, true)) return fail("a config cannot reload itself");
    std::vector<std::pair<Variable*, std::string>> before;
    for (Variable* variable : console.variables()) before.emplace_back(variable, variable->text());
    const auto names_before = std::exchange(set_at_launch_, {});
    for (const std::string& name : names_before) console.reset(*console.variable(name));
    console.begin_launch();
    const Outcome failure = read_launch_settings();
    console.end_launch();
    reloading_ = false;

    auto done = failure ? fail("{}", failure->message) : check();
    if (!done) {
        for (const auto& [variable, text] : before) variable->set(text);
        set_at_launch_ = names_before;
    }
    for (const auto& [variable, text] : before) {
        if (variable->text() != text) note_change(*variable, Origin::reload);
    }
    return done;
}

bool Context::defer(std::function<void()> chore) {
    const bool taken = chores_.push(std::move(chore));
    platform::main_wake_event().ring();
    return taken;
}

void Context::run_remotely(const std::string& who, const std::string& line,
                           const std::function<void(const std::string&)>& reply) {
    const bool taken = defer([=, this] {
        log.info("rcon from {}: {}", who, console.without_secrets(line));
        running_remotely_ = true;
        reply(ConsoleLog::capture([&] {
            if (const auto done = console.run_line(line); !done) log.answer("{}", done.error());
        }));
        running_remotely_ = false;
    });
    if (!taken) reply("the server has too many commands waiting\n");
}

void Context::run_chores() {
    for (std::size_t count = chores_.size(); count > 0; --count) {
        if (const auto chore = chores_.pop()) (*chore)();
    }
}

Outcome Context::run_launch_commands() {
    // What needs a server waits for the `connect` or `host` that stands after it.
    const auto starts = [](const DeferredCommand& command) {
        return command.words[0] == "connect" || command.words[0] == "host";
    };
    std::stable_partition(
        launch_commands_.begin(),
        std::ranges::find_if(launch_commands_.rbegin(), launch_commands_.rend(), starts).base(),
        [](const DeferredCommand& command) {
            return std::ranges::count(std::array{"say", "rcon", "vote", "top", "stats"}, command.words[0]) ==
                   0;
        });
    for (const auto& [words, place] : launch_commands_) {
        if (const auto done = console.run(words); !done) return Failure{place + done.error()};
    }
    return std::nullopt;
}

bool Context::should_stop() const {
    return quit_ || platform::stop_requested();
}

}  // namespace shrapnel::app
