#include "app/commands/admin.hpp"
#include "app/commands/stages.hpp"
#include "app/run/run.hpp"
#include "engine/console/line_editor.hpp"
#include "platform/clock.hpp"
#include "platform/process.hpp"
#include "platform/standard_input.hpp"

namespace shrapnel::app {
namespace {

constexpr std::size_t max_line_bytes = 4096;

// A longer line is cut to one byte over the limit.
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

Outcome run_dedicated(Context& context, ServerHost& hosting) {
    platform::reload_on_hangup();
    if (const auto started = hosting.start(protocol::Phase::playing, nullptr); !started)
        return Failure{started.error()};
    if (auto failure = context.run_launch_commands()) return failure;

    const auto& duration = context.options.duration;
    const Time end = duration ? hosting.listening_since() + *duration : Time::max();
    platform::StandardInput input;
    LineEditor editor{context.console, context.log};
    std::string partial;
    for (Time now = platform::now(); now < end && !context.should_stop(); now = platform::now()) {
        if (input.interactive())
            context.terminal.show_prompt(editor.drawing(platform::StandardInput::columns()));
        const std::string bytes = input.read(std::min<Duration>(end - now + 1ms, 500ms));
        for (const std::string& line : input.interactive() ? editor.feed(bytes) : take_lines(bytes, partial))
            run_typed(context, line, input.interactive());
        if (platform::take_reload_request()) {
            if (const auto done = context.console.run({"reload"}); !done)
                context.log.error("reload: {}", done.error());
        }
        context.run_chores();
        context.home.save_settings();
    }
    context.terminal.show_prompt("");
    return std::nullopt;
}

Outcome run_config_check(Context& context) {
    for (const auto& [words, place] : context.launch_commands()) {
        if (const auto done = check_launch_command(words); !done) return Failure{place + done.error()};
    }
    const auto checked = check_stages(context).and_then([&]() -> Result<> {
        const TextVariable& bind = context.server_settings.bind;
        if (const auto address = bind_address(bind, 0); !bind->empty() && !address) return fail(address);
        return ServiceAddresses::of(context, 0).map([](const ServiceAddresses&) {});
    });
    if (!checked) return Failure{fmt::format("{}: {}", context.options.configs.back(), checked.error())};
    context.log.answer("{} is valid", context.options.configs.back());
    return std::nullopt;
}

}  // namespace shrapnel::app
