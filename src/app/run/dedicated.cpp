// The dedicated server's main thread, which serves the terminal and remote commands.
#include "app/run/run.hpp"
#include "engine/console/line_editor.hpp"
#include "platform/clock.hpp"
#include "platform/native/standard_input.hpp"
#include "platform/process.hpp"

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

}  // namespace

Outcome run_dedicated(Program& program) {
    Context& context = program.context;
    platform::reload_on_hangup();
    if (const auto started = program.host.start(protocol::Phase::playing, nullptr); !started)
        return Failure{started.error()};
    if (auto failure = context.config.run_launch_commands()) return failure;

    const auto& duration = program.options.duration;
    const Time end = duration ? program.host.listening_since() + *duration : Time::max();
    platform::StandardInput input;
    LineEditor editor{context.console, context.log};
    std::string partial;
    for (Time now = platform::now(); now < end && !context.should_stop(); now = platform::now()) {
        if (input.interactive())
            program.terminal.show_prompt(editor.drawing(platform::StandardInput::columns()));
        const std::string bytes = input.read(std::min<Duration>(end - now + 1ms, 500ms));
        for (const std::string& line : input.interactive() ? editor.feed(bytes) : take_lines(bytes, partial))
            run_typed(context, line, input.interactive());
        if (platform::take_reload_request()) {
            if (const auto done = context.console.run({"reload"}); !done)
                context.log.error("reload: {}", done.error());
        }
        program.host.run_tasks();
        context.user_data.save_settings();
    }
    program.terminal.show_prompt("");
    return std::nullopt;
}

Outcome run_config_check(Program& program) {
    for (const auto& [words, place] : program.context.config.launch_commands()) {
        if (const auto done = check_launch_command(words); !done) return Failure{place + done.error()};
    }
    const auto checked = program.host.check_settings();
    if (!checked) return Failure{fmt::format("{}: {}", program.options.configs.back(), checked.error())};
    program.context.log.answer("{} is valid", program.options.configs.back());
    return std::nullopt;
}

}  // namespace shrapnel::app
