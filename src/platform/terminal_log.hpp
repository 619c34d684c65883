// The log on standard output, with warnings and errors on standard error, and in a rotating file.
#pragma once

#include <memory>

#include "engine/io/log.hpp"
#include "engine/result.hpp"

namespace shrapnel::platform {

struct LogSetup {
    LogLevel least = LogLevel::info;
    bool json = false;
    std::string file{};  // Empty for none.
    std::size_t file_bytes = 0;
    std::size_t old_files = 0;
};

// Threads of its own do the writing, so a reader or a disk that stalls costs the oldest waiting lines and no
// more. Answers are neither stamped nor filed.
class TerminalLog final : public Log {
public:
    TerminalLog();
    // Gives a stalled reader half a second.
    ~TerminalLog() override;

    Result<> configure(const LogSetup& setup);
    void write(LogLevel level, std::string_view line) override;
    // It is kept below the last line. Empty takes it away.
    void show_prompt(const std::string& drawing);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace shrapnel::platform
