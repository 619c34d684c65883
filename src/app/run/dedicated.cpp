#include "app/run/run.hpp"
#include "platform/clock.hpp"
#include "platform/process.hpp"

namespace shrapnel::app {

Outcome run_dedicated(Context& context, Hosting& hosting) {
    if (const auto started = hosting.start(protocol::Phase::playing, nullptr); !started)
        return Failure{started.error()};
    if (auto failure = context.run_launch_commands()) return failure;

    const auto& duration = context.options.duration;
    const Time end = duration ? hosting.listening_since() + *duration : Time::max();
    platform::StandardInput input;
    for (Time now = platform::now(); now < end && !context.should_stop(); now = platform::now()) {
        for (const std::string& line : input.read_lines(std::min<Duration>(end - now + 1ms, 500ms))) {
            const auto done =
                line.size() > platform::StandardInput::max_line_bytes
                    ? fail("a line may have at most {} bytes", platform::StandardInput::max_line_bytes)
                    : context.console.run_line(line);
            if (!done) context.log.answer("{}", done.error());
        }
        context.home.save_settings();
    }
    return std::nullopt;
}

}  // namespace shrapnel::app
