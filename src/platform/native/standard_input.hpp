// Standard input, whether it is a terminal, a pipe or a file.
#pragma once

#include <memory>
#include <string>

#include "engine/time.hpp"

struct termios;  // NOLINT(readability-identifier-naming): the system's name.

namespace shrapnel::platform {

class StandardInput {
public:
    StandardInput();
    StandardInput(const StandardInput&) = delete;
    StandardInput& operator=(const StandardInput&) = delete;
    // Puts a terminal back as it was.
    ~StandardInput();

    // Whether input and output are a terminal in the foreground. Keys then come one by one, and are not
    // echoed.
    bool interactive() const { return interactive_; }
    static std::size_t columns();
    // Waits up to `timeout` for bytes or for `main_wake_event`. The end of the input is returned as a line
    // feed. It is not final: a named pipe gets its next writer, and a job comes back to the foreground.
    std::string read(Duration timeout);

private:
    void take_over_terminal();

    bool interactive_ = false;
    bool at_end_ = false;
    std::unique_ptr<termios> original_;
};

}  // namespace shrapnel::platform
