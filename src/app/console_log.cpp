#include "app/console_log.hpp"

#include "engine/text.hpp"

namespace shrapnel::app {

void ConsoleLog::write(LogLevel level, std::string_view line) {
    std::string text = without_controls(line);
    terminal_.write(level, text);
    waiting_.push({level, std::move(text)});
}

}  // namespace shrapnel::app
