// The drop-down console.
#pragma once

#include <deque>

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

class ConsoleWindow {
public:
    void print(LogLevel level, std::string text);
    void toggle() { open_ = !open_; }
    bool is_open() const { return open_; }
    // A line that was entered, if any.
    std::optional<std::string> draw(Kit& kit);

private:
    struct Line {
        std::string text;
        Color color;
    };

    void add(Line line);
    void remember(const std::string& line, const Console& console);
    std::string recall(bool older);
    std::string complete(const std::string& line, const Console& console);

    std::deque<Line> lines_;
    std::deque<std::string> history_;  // The newest first.
    int recalled_ = -1;
    std::string draft_;
    bool open_ = false;
    bool scroll_down_ = false;
};

}  // namespace shrapnel::ui
