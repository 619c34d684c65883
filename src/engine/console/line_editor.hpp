// A line editor for a terminal. It returns the text to draw and writes nothing itself, so the log can print
// over the prompt and then redraw it.
#pragma once

#include "engine/console/prompt.hpp"

namespace shrapnel::inline engine {

class LineEditor {
public:
    static constexpr std::size_t max_characters = 1024;

    // Ambiguous completions are listed in `log`.
    LineEditor(const Console& console, Log& log) : console_{console}, log_{log} {}

    // Takes bytes from the terminal, and returns the lines that they complete.
    Words feed(std::string_view bytes);
    // Returns the text that draws the line and places the cursor, starting from an empty row. The value of a
    // secret variable is shown as asterisks.
    std::string drawing(std::size_t columns) const;
    bool empty() const { return line_.empty(); }

private:
    // Returns the length of the next key's byte sequence in `pending_`, or 0 if it is incomplete.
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
