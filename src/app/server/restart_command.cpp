#include "app/server/restart_command.hpp"

#include "engine/text.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {

RestartCommand::RestartCommand(Context& context, ServerHost& host,
                               std::function<Outcome()> run_launch_commands)
    : context_{context}, host_{host}, run_launch_commands_{std::move(run_launch_commands)} {
    context.console.add({"restart", "[now|round|empty|cancel] [REASON]",
                         "Restarts a dedicated server now, after the round or once it is empty. The players "
                         "come back by themselves.",
                         0, Command::any, [this](Arguments arguments) { return schedule(arguments); },
                         [] { return Words{"now", "round", "empty", "cancel"}; }});
    host.on_restart_due([this] { restart(); });
}

// A reason needs one of the words before it, so that a mistyped `round` does not restart at once.
Result<> RestartCommand::schedule(Arguments arguments) {
    using When = server::Restarting::When;
    const std::map<std::string, std::pair<When, const char*>> moments{
        {"now", {When::now, "now"}},
        {"round", {When::round, "after this round"}},
        {"empty", {When::empty, "once it is empty"}}};
    const std::string word = arguments.empty() ? "now" : lower_ascii(arguments[0]);
    if (!host_.dedicated()) return fail("only a dedicated server restarts; start begins the round afresh");
    if (context_.config.runs_launch_commands())
        return fail(
            "restart cannot be in a config or on the command line, since it would run again with each start");
    if (word == "cancel") {
        return host_.print([](server::Server& server) {
            return server.restarting().cancel().map([] { return Words{"the restart is cancelled"}; });
        });
    }
    if (!moments.contains(word)) return fail("usage: restart [now|round|empty|cancel] [REASON]");
    const std::string reason = arguments.empty() ? "" : join(arguments.subspan(1), " ");
    return host_.print([&](server::Server& server) {
        server.restarting().schedule(moments.at(word).first, reason);
        return Words{fmt::format("the server restarts {}", moments.at(word).second)};
    });
}

void RestartCommand::restart() {
    // Long enough for the answer to an RCON client to leave before its port closes.
    constexpr Duration answer_time = 50ms;
    if (!host_.running()) return;
    platform::sleep_until(platform::now() + answer_time);
    const std::uint16_t port = host_.status().port.value_or(0);
    const Values before = server_values();
    host_.stop();
    const auto reloaded = host_.reload();
    if (!reloaded) context_.log.error("the config is not read again: {}", reloaded.error());

    if (const auto upgraded = platform::upgraded_program()) {
        // A new process would exit on settings that do not work, and could not read a pipe a second time.
        if (reloaded && host_.check_start(Audience::network) && !context_.disk.has_read_a_pipe()) {
            context_.log.info("starting the new version of {}", *upgraded);
            upgrade_ = {.program = *upgraded,
                        .port = *host_.settings().port == 0 ? port : std::uint16_t{0},
                        .console_settings = context_.config.unsaved_console_settings()};
            return;
        }
        context_.log.warn("the old version goes on, since the new one could not start with this config");
    }
    start_again(before);
}

RestartCommand::Values RestartCommand::server_values() const {
    Values values;
    for (Variable* variable : context_.console.variables()) {
        if (!variable->about().name.starts_with("log_")) values.emplace(variable, variable->text());
    }
    return values;
}

void RestartCommand::start_again(const Values& before) {
    const auto start = [this] {
        return host_.start(protocol::Phase::playing, Audience::network, nullptr, nullptr);
    };
    auto started = start();
    if (!started && server_values() != before) {
        context_.log.error("the old settings are used, since the new ones do not work: {}", started.error());
        for (const auto& [variable, text] : before) variable->set(text);
        started = start();
    }
    if (!started) {
        failure_ = Failure{"the server cannot start again: " + started.error()};
    } else if (const Outcome failed = run_launch_commands_()) {
        context_.log.error("{}", failed->message);
    }
}

}  // namespace shrapnel::app
