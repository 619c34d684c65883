#include "app/common/console_log.hpp"

#include "engine/text.hpp"

namespace shrapnel::app {

namespace {

thread_local std::string* captured = nullptr;

}  // namespace

std::string ConsoleLog::capture(const std::function<void()>& work) {
    std::string answers;
    std::string* outer = std::exchange(captured, &answers);
    work();
    captured = outer;
    return answers;
}

void ConsoleLog::write(LogLevel level, std::string_view line) {
    std::string text = without_controls(line);
    if (captured && level == LogLevel::answer) {
        *captured += text + "\n";
        return;
    }
    terminal_.write(level, text);
    waiting_.push({level, std::move(text)});
}

}  // namespace shrapnel::app
