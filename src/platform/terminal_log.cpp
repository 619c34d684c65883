#include "platform/terminal_log.hpp"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>

#include "platform/clock.hpp"

namespace shrapnel::platform {
namespace {

constexpr std::size_t max_waiting_lines = 2048;
constexpr auto answer_level = spdlog::level::debug;

// spdlog's own console sinks block in `write`, where nothing can tell them that the program is leaving.
class ImpatientSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
public:
    void give_up_at(Time time) { deadline_ = time; }

private:
    void sink_it_(const spdlog::details::log_msg& message) override {
        spdlog::memory_buf_t line;
        if (message.level == answer_level) {
            line.append(message.payload.begin(), message.payload.end());
            line.push_back('\n');
        } else {
            if (message.level == spdlog::level::warn) stream_ = STDERR_FILENO;
            formatter_->format(message, line);
        }
        send({line.data(), line.size()});
        stream_ = STDOUT_FILENO;
    }

    void flush_() override {}

    // A pipe that polls as writable takes PIPE_BUF bytes without blocking.
    void send(std::string_view text) {
        while (!text.empty() && now() < deadline_.load()) {
            pollfd output{stream_, POLLOUT, 0};
            if (::poll(&output, 1, 100) <= 0) continue;
            const auto written = ::write(stream_, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
            if (written < 0 && errno != EINTR && errno != EAGAIN) return;
            if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
        }
    }

    int stream_ = STDOUT_FILENO;
    std::atomic<Time> deadline_{Time::max()};
};

}  // namespace

struct TerminalLog::State {
    std::shared_ptr<ImpatientSink> sink = std::make_shared<ImpatientSink>();
    std::shared_ptr<spdlog::details::thread_pool> writer =
        std::make_shared<spdlog::details::thread_pool>(max_waiting_lines, 1);
    std::shared_ptr<spdlog::async_logger> logger = std::make_shared<spdlog::async_logger>(
        "", sink, writer, spdlog::async_overflow_policy::overrun_oldest);
};

TerminalLog::TerminalLog() : state_{std::make_unique<State>()} {
    state_->logger->set_level(answer_level);
    state_->logger->set_pattern("%Y-%m-%d %H:%M:%S %v");
}

TerminalLog::~TerminalLog() {
    state_->sink->give_up_at(now() + 500ms);
}

void TerminalLog::write(LogLevel level, std::string_view line) {
    if (level == LogLevel::warning) {
        state_->logger->log(spdlog::level::warn, "warning: " + std::string{line});
    } else {
        state_->logger->log(level == LogLevel::answer ? answer_level : spdlog::level::info, line);
    }
}

}  // namespace shrapnel::platform
