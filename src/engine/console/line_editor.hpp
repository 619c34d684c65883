// Edits a line from a terminal's keys. It only says what to draw, so the log can write over and redraw it.
#pragma once

#include "engine/console/prompt.hpp"

namespace shrapnel::inline engine {

class LineEditor {
public:
    static constexpr std::size_t max_characters = 1024;

    // The choices of a completion go to `log`.
    LineEditor(const Console& console, Log& log) : console_{console}, log_{log} {}

    // The lines that these bytes finish.
    Words feed(std::string_view bytes);
    // What draws the line and places the cursor, from the start of an empty row. What follows the name of a
    // secret is starred out.
    std::string drawing(std::size_t columns) const;

private:
    // How many bytes of `pending_` the next key has; 0 until it is all there.
    std::size_t next_key_size() const;
    void press(std::string_view key);
    void replace(const std::string& line);
    void erase(std::size_t from, std::size_t to);

    const Console& console_;
    Log& log_;
    History history_;
    std::string pending_;
    std::u32string line_;
    std::size_t cursor_ = 0;
};

}  // namespace shrapnel::inline engine
