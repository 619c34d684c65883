// The drop-down console.
#pragma once

#include <deque>

#include "engine/console/prompt.hpp"
#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class ConsoleWindow {
public:
    void print(LogLevel level, std::string text);
    void toggle() { open_ = !open_; }
    bool is_open() const { return open_; }
    // Returns the line that was entered, if there is one.
    std::optional<std::string> draw(Widgets& widgets);

private:
    struct Line {
        std::string text;
        Color color;
    };

    void add(Line line);

    std::deque<Line> lines_;
    std::int64_t dropped_ = 0;  // Counts the lines that are no longer kept.
    History history_;
    std::string draft_;
    bool open_ = false;
    bool scroll_down_ = false;
};

}  // namespace shrapnel::ui
