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

// Says why the log could not be written to `path`, and leaves nothing behind. A full disk does not count.
Result<> check_log_file(const std::string& path);

// Background threads do the writing, so a stalled reader or disk only loses the oldest queued lines. Answers
// to commands get no time stamp and are not written to the file.
class TerminalLog final : public Log {
public:
    TerminalLog();
    // Waits at most half a second for a stalled reader, and a second and a half for a slow one.
    ~TerminalLog() override;

    // Keeps lines back until the next `configure`, so that what is logged while the config is read gets the
    // format that the config asks for.
    void hold_lines();
    // If the file cannot be opened, the rest still applies. A full disk is only a warning.
    Result<> configure(const LogSetup& setup);
    // Opens the file by its name again, since it may have been moved away. If that fails, the old one stays.
    Result<> reopen_file();
    // Logs why the program fails. Returns false if standard error has not been told, because it takes plain
    // text.
    bool write_failure(std::string_view message);
    void write(LogLevel level, std::string_view line) override;
    void write_event(std::string_view line, std::string_view fields) override;
    // The prompt is kept below the last line. An empty string removes it.
    void show_prompt(const std::string& drawing);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace shrapnel::platform
