// The logging interface.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string_view>
#include <utility>

namespace shrapnel::inline engine {

// `answer` is the output of a command, and is printed with no prefix so that scripts can parse it. A `notice`
// is a line that scripts wait for, so it is printed at every log level.
enum class LogLevel : std::uint8_t { debug, info, warning, error, notice, answer };

class Log {
public:
    virtual ~Log() = default;
    // Never blocks, and may be called from any thread.
    virtual void write(LogLevel level, std::string_view line) = 0;
    // Logs an `info` line that a program may want to read. `fields` is a JSON object, whose members a JSON
    // log adds to the line.
    virtual void write_event(std::string_view line, std::string_view /*fields*/) {
        write(LogLevel::info, line);
    }

    template <typename... Args>
    void answer(fmt::format_string<Args...> format, Args&&... args) {
        write(LogLevel::answer, fmt::format(format, std::forward<Args>(args)...));
    }

    template <typename... Args>
    void info(fmt::format_string<Args...> format, Args&&... args) {
        write(LogLevel::info, fmt::format(format, std::forward<Args>(args)...));
    }

    template <typename... Args>
    void debug(fmt::format_string<Args...> format, Args&&... args) {
        write(LogLevel::debug, fmt::format(format, std::forward<Args>(args)...));
    }
    template <typename... Args>
    void error(fmt::format_string<Args...> format, Args&&... args) {
        write(LogLevel::error, fmt::format(format, std::forward<Args>(args)...));
    }
    template <typename... Args>
    void warn(fmt::format_string<Args...> format, Args&&... args) {
        write(LogLevel::warning, fmt::format(format, std::forward<Args>(args)...));
    }
};

}  // namespace shrapnel::inline engine
