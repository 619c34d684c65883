// Standard input, whatever it is.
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

    // Whether somebody types at it and sees the output. Keys then come one by one, and are not echoed.
    bool interactive() const { return original_ != nullptr; }
    static std::size_t columns();
    // Waits up to `patience` for bytes or for `wake_main_thread`, also once the input has ended. Its end is a
    // line's end too.
    std::string read(Duration patience);

private:
    bool open_ = true;
    std::unique_ptr<termios> original_;
};

}  // namespace shrapnel::platform
