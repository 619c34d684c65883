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

// Background threads do the writing, so a stalled reader or disk only loses the oldest queued lines. Answers
// to commands get no time stamp and are not written to the file.
class TerminalLog final : public Log {
public:
    TerminalLog();
    // Waits at most half a second for a stalled reader.
    ~TerminalLog() override;

    Result<> configure(const LogSetup& setup);
    void write(LogLevel level, std::string_view line) override;
    // The prompt is kept below the last line. An empty string removes it.
    void show_prompt(const std::string& drawing);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace shrapnel::platform
