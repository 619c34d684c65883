// History and completion for a line that is being typed, in the window or in a terminal.
#pragma once

#include <deque>

#include "engine/console/console.hpp"

namespace shrapnel::inline engine {

class History {
public:
    // One that may hold a secret is not kept.
    void remember(const std::string& line, const Console& console);
    // Empty past the newest.
    std::string recall(bool older);

private:
    std::deque<std::string> lines_;  // The newest first.
    int recalled_ = -1;
};

struct Completion {
    std::string line;     // As far as all candidates agree.
    std::string choices;  // If there are several.

    static Completion of(const std::string& line, const Console& console);
};

}  // namespace shrapnel::inline engine
