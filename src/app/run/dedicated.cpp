// The dedicated server's main thread, which serves the terminal and remote commands.
#include "app/run/run.hpp"
#include "app/server/fleet/fleet_member.hpp"
#include "engine/console/line_editor.hpp"
#include "platform/clock.hpp"
#include "platform/native/process.hpp"
#include "platform/native/standard_input.hpp"
#include "platform/native/standard_output.hpp"

namespace shrapnel::app {
namespace {

constexpr std::size_t max_line_bytes = 4096;

// Returns the complete lines, and keeps the rest in `partial`. A line that is too long is cut to one byte
// over the limit, so that it is still refused.
Words take_lines(std::string_view bytes, std::string& partial) {
    Words lines;
    for (const char letter : bytes) {
        if (letter == '\n') {
            lines.push_back(std::exchange(partial, {}));
        } else if (partial.size() <= max_line_bytes) {
            partial += letter;
        }
    }
    return lines;
}

void run_typed(Context& context, const std::string& line, bool echo) {
    if (echo && !line.empty()) context.log.answer("> {}", context.console.without_secrets(line));
    const auto done = line.size() > max_line_bytes ? fail("a line may have at most {} bytes", max_line_bytes)
                                                   : context.console.run_line(line);
    if (!done) context.log.answer("{}", done.error());
}

// A real start and --check-config share this, so that they agree.
Outcome start_server(Program& program) {
    if (const auto started =
            program.host.start(protocol::Phase::playing, Audience::network, nullptr, nullptr);
        !started)
        return Failure{started.error()};
    return program.run_server_launch_commands();
}

// A JSON log may go to a terminal that nobody types on, such as a container's, so it gets no idle prompt.
std::string prompt_for(const Program& program, const platform::StandardInput& input,
                       const LineEditor& editor) {
    const bool shown = input.interactive() && !(program.log_control.json() && editor.empty());
    return shown ? editor.drawing(platform::terminal_columns()) : "";
}

// `fleet` is null without --agones.
void serve_console(Program& program, bool reloads_on_hangup, FleetMember* fleet) {
    Context& context = program.context;
    const auto& duration = program.options.duration;
    const Time end = duration ? program.host.listening_since() + *duration : Time::max();
    platform::StandardInput input;
    LineEditor editor{context.console, context.log};
    std::string partial;
    for (Time now = platform::now(); now < end && !program.should_stop(); now = platform::now()) {
        if (fleet) fleet->update();
        program.terminal.show_prompt(prompt_for(program, input, editor));
        const std::string bytes = input.read(std::min<Duration>(end - now, Heartbeat::max_interval));
        for (const std::string& line : input.interactive() ? editor.feed(bytes) : take_lines(bytes, partial))
            run_typed(context, line, input.interactive());
        if (platform::take_hangup()) {
            if (!reloads_on_hangup) {
                program.log_control.reopen();
            } else if (const auto done = program.host.reload(); !done) {
                context.log.error("reload: {}", done.error());
            }
        }
        program.host.run_tasks();
        context.user_data.save_settings();
    }
    program.terminal.show_prompt("");
}

// A host's commands need a window, so they cannot be tried.
Outcome check_for_host(Program& program) {
    for (const DeferredCommand& command : program.context.config.launch_commands()) {
        if (const auto done = check_launch_command(command.words); !done)
            return Failure{command.place +
                           (command.masked_error.empty() ? done.error() : command.masked_error)};
    }
    const auto started = program.host.start(protocol::Phase::playing, Audience::network, nullptr, nullptr);
    return started ? Outcome{} : Failure{started.error()};
}

}  // namespace

Outcome run_dedicated(Program& program) {
    const bool reloads_on_hangup = platform::catch_hangups();
    Result<std::shared_ptr<FleetMember>> fleet;
    if (program.options.agones)
        fleet = FleetMember::open(program.context, program.host, program.net_settings);
    if (!fleet) return Failure{fleet.error()};
    Outcome failure = start_server(program);
    if (!failure) serve_console(program, reloads_on_hangup, fleet->get());
    // The process goes on with a new program, so its supervisors must not hear that it ends.
    if (program.restart.upgrade()) return failure;
    if (!failure) failure = program.restart.failure();
    platform::notify_service_manager("STOPPING=1");
    program.host.stop();
    if (!failure && *fleet) (*fleet)->quit();
    if (!failure) program.context.log.info("the server has stopped");
    return failure;
}

Outcome run_config_check(Program& program) {
    const std::string& path = program.options.configs.back();
    Outcome failure;
    ConsoleLog::capture(
        [&] { failure = program.options.host ? check_for_host(program) : start_server(program); });
    if (!failure) program.context.log.answer("{} is valid", path);
    if (failure && !failure->message.starts_with(path)) failure->message.insert(0, path + ": ");
    return failure;
}

}  // namespace shrapnel::app
