#include "platform/native/terminal_log.hpp"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <nlohmann/json.hpp>

#include "platform/clock.hpp"

namespace shrapnel::platform {
namespace {

constexpr std::size_t max_waiting_lines = 2048;
// Lines are formatted before they are queued, and spdlog's levels only say where each one goes.
constexpr auto to_prompt = spdlog::level::trace;
constexpr auto to_output = spdlog::level::info;
constexpr auto to_errors = spdlog::level::warn;

std::string format_log_line(LogLevel level, std::string_view text, bool json) {
    constexpr std::array names{"debug", "info", "warning", "error", "info"};
    const std::string_view name = names[static_cast<std::size_t>(level)];
    if (json) {
        // ISO 8601 wants a colon in the offset from UTC, and strftime writes none.
        std::string time = local_time("%Y-%m-%dT%H:%M:%S%z");
        time.insert(time.size() - 2, ":");
        const nlohmann::ordered_json object{{"time", time}, {"level", name}, {"message", text}};
        return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
    return fmt::format("{} {}{}", local_time("%Y-%m-%d %H:%M:%S"),
                       name == "info" ? "" : std::string{name} + ": ", text);
}

// A queue and a thread for one sink.
struct AsyncWriter {
    explicit AsyncWriter(const spdlog::sink_ptr& sink)
        : logger{std::make_shared<spdlog::async_logger>("", sink, thread,
                                                        spdlog::async_overflow_policy::overrun_oldest)} {
        logger->set_level(to_prompt);
        logger->set_pattern("%v");
    }

    std::shared_ptr<spdlog::details::thread_pool> thread =
        std::make_shared<spdlog::details::thread_pool>(max_waiting_lines, 1);
    std::shared_ptr<spdlog::async_logger> logger;
};

// spdlog's own console sinks block in `write`, where nothing can tell them that the program is leaving.
class NonBlockingSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
public:
    void give_up_at(Time time) { deadline_ = time; }

protected:
    void sink_it_(const spdlog::details::log_msg& message) override {
        const std::string text{message.payload.begin(), message.payload.end()};
        if (message.level == to_prompt && text == prompt_) return;
        if (!prompt_.empty()) send(STDOUT_FILENO, "\r\x1b[K");
        if (message.level == to_prompt) {
            prompt_ = text;
        } else {
            send(message.level == to_errors ? STDERR_FILENO : STDOUT_FILENO, text + "\n");
        }
        send(STDOUT_FILENO, prompt_);
    }

    void flush_() override {}

private:
    // A pipe that polls as writable takes PIPE_BUF bytes without blocking.
    void send(int stream, std::string_view text) {
        while (!text.empty() && now() < deadline_.load()) {
            pollfd output{stream, POLLOUT, 0};
            if (::poll(&output, 1, 100) <= 0) continue;
            const auto written = ::write(stream, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
            if (written < 0 && errno != EINTR && errno != EAGAIN) return;
            if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
        }
    }

    std::string prompt_;
    std::atomic<Time> deadline_{Time::max()};
};

}  // namespace

struct TerminalLog::State {
    std::shared_ptr<NonBlockingSink> sink = std::make_shared<NonBlockingSink>();
    AsyncWriter terminal{sink};
    std::mutex mutex;
    LogSetup setup;
    std::unique_ptr<AsyncWriter> file;
};

TerminalLog::TerminalLog() : state_{std::make_unique<State>()} {}

TerminalLog::~TerminalLog() {
    state_->sink->give_up_at(now() + 500ms);
}

// Only the main thread calls this. Files are opened and closed outside the lock.
Result<> TerminalLog::configure(const LogSetup& setup) {
    const LogSetup& old = state_->setup;
    const bool same_file =
        old.file == setup.file && old.file_bytes == setup.file_bytes && old.old_files == setup.old_files;
    std::unique_ptr<AsyncWriter> file;
    try {
        if (!same_file && !setup.file.empty()) {
            file = std::make_unique<AsyncWriter>(std::make_shared<spdlog::sinks::rotating_file_sink_st>(
                setup.file, setup.file_bytes, setup.old_files));
            file->logger->flush_on(to_output);
        }
    } catch (const spdlog::spdlog_ex& error) {
        return fail("log_file: {}", error.what());
    }
    const std::scoped_lock lock{state_->mutex};
    state_->setup = setup;
    if (!same_file) std::swap(state_->file, file);
    return {};
}

void TerminalLog::write(LogLevel level, std::string_view line) {
    const std::scoped_lock lock{state_->mutex};
    if (level < state_->setup.least) return;
    const std::string formatted =
        level == LogLevel::answer ? std::string{line} : format_log_line(level, line, state_->setup.json);
    state_->terminal.logger->log(
        level == LogLevel::warning || level == LogLevel::error ? to_errors : to_output, formatted);
    if (state_->file && level != LogLevel::answer) state_->file->logger->log(to_output, formatted);
}

void TerminalLog::show_prompt(const std::string& drawing) {
    state_->terminal.logger->log(to_prompt, drawing);
}

}  // namespace shrapnel::platform
