// History and completion for a line that is being typed, in the window or in a terminal.
#pragma once

#include <deque>

#include "engine/console/console.hpp"

namespace shrapnel::inline engine {

class History {
public:
    // A line that may hold a secret is not kept.
    void remember(const std::string& line, const Console& console);
    // Steps to the next older or newer line. Returns an empty line after the newest.
    std::string recall(bool older);

private:
    std::deque<std::string> lines_;  // Newest first.
    int recalled_ = -1;
};

struct Completion {
    std::string line;     // The input, extended by the prefix that all candidates share.
    std::string choices;  // The candidates, if there are several.

    static Completion of(const std::string& line, const Console& console);
};

}  // namespace shrapnel::inline engine
