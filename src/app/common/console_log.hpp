// The program's log: each line goes to the terminal, and is also queued for the drop-down console.
#pragma once

#include <functional>
#include <string>

#include "engine/bounded_queue.hpp"
#include "engine/io/log.hpp"

namespace shrapnel::app {

class ConsoleLog final : public Log {
public:
    struct Line {
        LogLevel level{};
        std::string text;
    };

    explicit ConsoleLog(Log& terminal) : terminal_{terminal} {}

    // Control characters are replaced, so that no text can forge a line or steer a terminal.
    void write(LogLevel level, std::string_view line) override;
    // Runs `work`, and returns the answers that this thread logs meanwhile in place of showing them.
    static std::string capture(const std::function<void()>& work);
    std::optional<Line> take() { return waiting_.pop(); }

private:
    Log& terminal_;
    BoundedQueue<Line> waiting_{1024};
};

}  // namespace shrapnel::app
