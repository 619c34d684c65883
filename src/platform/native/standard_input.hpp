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
    bool interactive() const { return original_ != nullptr; }
    static std::size_t columns();
    // Waits up to `timeout` for bytes or for `main_wake_event`, and still waits once the input has ended. The
    // end of the input is returned as a line feed.
    std::string read(Duration timeout);

private:
    bool open_ = true;
    std::unique_ptr<termios> original_;
};

}  // namespace shrapnel::platform
