// The log on standard output, with warnings on standard error.
#pragma once

#include <memory>

#include "engine/outside/log.hpp"

namespace shrapnel::platform {

// A thread of its own does the writing, so a reader that stalls costs the oldest waiting lines and no more.
class TerminalLog final : public Log {
public:
    TerminalLog();
    // Gives a stalled reader half a second.
    ~TerminalLog() override;

    void write(LogLevel level, std::string_view line) override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace shrapnel::platform
