#include "platform/native/terminal_log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>

#include <atomic>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "platform/clock.hpp"
#include "platform/disk.hpp"
#include "platform/native/standard_output.hpp"

namespace shrapnel::platform {
namespace {

constexpr std::size_t max_waiting_lines = 2048;
// Lines are formatted before they are queued, and spdlog's levels only say where each one goes.
constexpr auto to_prompt = spdlog::level::trace;
constexpr auto to_output = spdlog::level::info;
constexpr auto to_errors = spdlog::level::warn;

std::string format_log_line(LogLevel level, std::string_view text, bool json, std::string_view fields = {}) {
    constexpr std::array names{"debug", "info", "warning", "error", "info"};
    const std::string_view name = names[static_cast<std::size_t>(level)];
    if (json) {
        nlohmann::ordered_json object{{"time", local_time_with_offset()}, {"level", name}, {"message", text}};
        if (!fields.empty()) object.update(nlohmann::ordered_json::parse(fields));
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
    AsyncWriter(const AsyncWriter&) = delete;
    AsyncWriter& operator=(const AsyncWriter&) = delete;
    // The thread ends before the logger does. ThreadSanitizer cannot see it let go of the logger inside
    // spdlog.
    ~AsyncWriter() { thread.reset(); }

    std::shared_ptr<spdlog::details::thread_pool> thread =
        std::make_shared<spdlog::details::thread_pool>(max_waiting_lines, 1);
    std::shared_ptr<spdlog::async_logger> logger;
};

// spdlog's own console sinks block in `write`, where nothing can tell them that the program is leaving.
class NonBlockingSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
public:
    void watch(spdlog::details::thread_pool& queue) { queue_ = &queue; }
    void set_json(bool json) { json_ = json; }
    void begin_exit() { exit_began_ = now(); }

protected:
    void sink_it_(const spdlog::details::log_msg& message) override {
        const std::string text{message.payload.begin(), message.payload.end()};
        if (!prompt_.empty()) send(Stream::output, erase_line());
        report_dropped_lines();
        if (message.level == to_prompt) {
            prompt_ = text;
        } else {
            send(message.level == to_errors ? Stream::errors : Stream::output, text + "\n");
        }
        send(Stream::output, prompt_);
    }

    void flush_() override {}

private:
    void report_dropped_lines() {
        const std::size_t dropped = queue_->overrun_counter() - reported_drops_;
        if (dropped == 0) return;
        reported_drops_ += dropped;
        const std::string warning =
            fmt::format("{} lines were dropped because the output was not read in time", dropped);
        send(Stream::errors, format_log_line(LogLevel::warning, warning, json_) + "\n");
    }

    // At exit, a reader that takes nothing is waited for less long than one that is merely slow.
    bool gives_up() const {
        const Time began = exit_began_;
        return began != Time::max() &&
               now() >= std::min(std::max(began, last_written_) + 500ms, began + 1500ms);
    }

    void send(Stream stream, std::string_view text) {
        while (!text.empty() && !gives_up()) {
            const auto written = write_some(stream, text);
            if (!written) return;
            if (*written == 0) continue;
            text.remove_prefix(*written);
            last_written_ = now();
        }
    }

    std::string prompt_;
    spdlog::details::thread_pool* queue_ = nullptr;
    std::size_t reported_drops_ = 0;
    Time last_written_;
    std::atomic<bool> json_{false};
    std::atomic<Time> exit_began_{Time::max()};
};

}  // namespace

Result<> check_log_file(const std::string& path) {
    const std::error_code error = path.empty() ? std::error_code{} : try_writing(path);
    if (!error || means_disk_full(error)) return {};
    return fail("log_file: cannot write {}: {}", path,
                error == std::errc::no_such_device_or_address ? "nothing reads from it" : error.message());
}

struct TerminalLog::State {
    std::shared_ptr<NonBlockingSink> sink = std::make_shared<NonBlockingSink>();
    AsyncWriter terminal{sink};
    std::string prompt;  // Only the main thread uses it.
    std::mutex mutex;    // Guards the members below.
    LogSetup setup;
    std::optional<std::vector<std::pair<LogLevel, std::string>>> held;
    std::unique_ptr<AsyncWriter> file;

    void write(LogLevel level, std::string_view line, std::string_view fields = {}) const {
        if (level < setup.least) return;
        const std::string formatted =
            level == LogLevel::answer ? std::string{line} : format_log_line(level, line, setup.json, fields);
        terminal.logger->log(level == LogLevel::warning || level == LogLevel::error ? to_errors : to_output,
                             formatted);
        if (file && level != LogLevel::answer) file->logger->log(to_output, formatted);
    }

    void release_held_lines() {
        if (const auto lines = std::exchange(held, std::nullopt)) {
            for (const auto& [level, line] : *lines) write(level, line);
        }
    }
};

TerminalLog::TerminalLog() : state_{std::make_unique<State>()} {
    state_->sink->watch(*state_->terminal.thread);
}

// NOLINTNEXTLINE(bugprone-exception-escape): running out of memory here should end the program.
TerminalLog::~TerminalLog() {
    std::unique_lock lock{state_->mutex};
    state_->release_held_lines();
    // The file's thread may still report an error through this object, so it ends first.
    auto file = std::move(state_->file);
    lock.unlock();
    file.reset();
    state_->sink->begin_exit();
}

void TerminalLog::hold_lines() {
    const std::scoped_lock lock{state_->mutex};
    state_->held.emplace();
}

// Only the main thread calls this and `reopen_file`.
Result<> TerminalLog::configure(const LogSetup& setup) {
    std::unique_lock lock{state_->mutex};
    const LogSetup old = std::exchange(state_->setup, setup);
    lock.unlock();
    state_->sink->set_json(setup.json);
    const bool same_file =
        old.file == setup.file && old.file_bytes == setup.file_bytes && old.old_files == setup.old_files;
    auto opened = same_file ? Result<>{} : reopen_file();
    lock.lock();
    state_->release_held_lines();
    return opened;
}

// Files are opened and closed outside the lock.
Result<> TerminalLog::reopen_file() {
    const LogSetup& setup = state_->setup;
    // The reader of a named pipe would leave if the check were its only writer, so one stays open meanwhile.
    const auto writer = File::open(setup.file, File::Mode::write_existing);
    if (auto checked = check_log_file(setup.file); !checked) return checked;
    const auto warn_once = [this, warned = false](const std::string& error) mutable {
        if (!std::exchange(warned, true)) warn("log_file: {}; lines are missing from it", error);
    };
    std::unique_ptr<AsyncWriter> file;
    try {
        if (!setup.file.empty()) {
            file = std::make_unique<AsyncWriter>(std::make_shared<spdlog::sinks::rotating_file_sink_st>(
                setup.file, setup.file_bytes, setup.old_files));
            file->logger->flush_on(to_output);
            file->logger->set_error_handler(warn_once);
        }
    } catch (const spdlog::spdlog_ex& error) {
        if (!means_disk_full(try_writing(setup.file))) return fail("log_file: {}", error.what());
        warn("log_file: the disk is full, so {} cannot be created; a reload tries again", setup.file);
        return {};
    }
    const std::scoped_lock lock{state_->mutex};
    std::swap(state_->file, file);
    return {};
}

void TerminalLog::write(LogLevel level, std::string_view line) {
    const std::scoped_lock lock{state_->mutex};
    if (!state_->held) {
        state_->write(level, line);
    } else if (state_->held->size() < max_waiting_lines) {
        state_->held->emplace_back(level, line);
    }
}

// No event happens while lines are held, which is before the server starts.
void TerminalLog::write_event(std::string_view line, std::string_view fields) {
    const std::scoped_lock lock{state_->mutex};
    state_->write(LogLevel::info, line, fields);
}

bool TerminalLog::write_failure(std::string_view message) {
    const std::scoped_lock lock{state_->mutex};
    if (state_->setup.json) {
        state_->write(LogLevel::error, message);
    } else if (state_->file) {
        state_->file->logger->log(to_output, format_log_line(LogLevel::error, message, false));
    }
    return state_->setup.json;
}

void TerminalLog::show_prompt(const std::string& drawing) {
    if (std::exchange(state_->prompt, drawing) != drawing) state_->terminal.logger->log(to_prompt, drawing);
}

}  // namespace shrapnel::platform
