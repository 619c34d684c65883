// The program's log: each line goes to the terminal, and is also queued for the drop-down console.
#pragma once

#include <atomic>
#include <functional>
#include <span>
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
    void write_event(std::string_view line, std::string_view fields) override;
    // The terminal gets all the lines as one entry, so that a long answer cannot overrun its queue.
    void answer_lines(std::span<const std::string> lines);
    // Runs `work`, and returns the answers that this thread logs meanwhile in place of showing them.
    static std::string capture(const std::function<void()>& work);
    // The next line for the drop-down console. Lines that found its queue full are replaced by their number.
    std::optional<Line> take();

private:
    void queue(Line line);

    Log& terminal_;
    BoundedQueue<Line> waiting_{1024};
    std::atomic<std::size_t> dropped_ = 0;
};

}  // namespace shrapnel::app
