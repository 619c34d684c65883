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
    queue({level, std::move(text)});
}

void ConsoleLog::write_event(std::string_view line, std::string_view fields) {
    std::string text = without_controls(line);
    terminal_.write_event(text, fields);
    queue({LogLevel::info, std::move(text)});
}

void ConsoleLog::answer_lines(std::span<const std::string> lines) {
    if (lines.empty()) return;
    std::string text;
    for (const std::string& line : lines) {
        std::string cleaned = without_controls(line);
        text += cleaned + "\n";
        if (!captured) queue({LogLevel::answer, std::move(cleaned)});
    }
    if (captured) {
        *captured += text;
    } else {
        text.pop_back();
        terminal_.write(LogLevel::answer, text);
    }
}

void ConsoleLog::queue(Line line) {
    if (!waiting_.push(std::move(line))) ++dropped_;
}

std::optional<ConsoleLog::Line> ConsoleLog::take() {
    if (auto line = waiting_.pop()) return line;
    const std::size_t dropped = dropped_.exchange(0);
    if (dropped == 0) return std::nullopt;
    return Line{LogLevel::warning,
                fmt::format("{} more lines are not shown here; the terminal has them", dropped)};
}

}  // namespace shrapnel::app
