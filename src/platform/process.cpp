#include "platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <utility>

namespace shrapnel::platform {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> stop_signalled{false};

void handle(int number, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    ::sigaction(number, &action, nullptr);
}

}  // namespace

void prepare_process() {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
    }
    const auto stop = [](int) { stop_signalled = true; };
    handle(SIGTERM, stop);
    handle(SIGINT, stop);
    // Under nohup it is ignored, and should stay so.
    if (struct sigaction hangup{};
        ::sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
        handle(SIGHUP, stop);
    }
    handle(SIGPIPE, SIG_IGN);
    // A server started with & would be stopped by reading its terminal; this way the read just fails.
    handle(SIGTTIN, SIG_IGN);
}

bool stop_requested() {
    return stop_signalled;
}

void raise_open_file_limit() {
    if (rlimit limit{}; ::getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &limit);
    }
}

std::vector<std::string> StandardInput::read_lines(Duration patience) {
    pollfd input{open_ ? STDIN_FILENO : -1, POLLIN, 0};
    if (::poll(&input, 1, static_cast<int>(milliseconds_in(patience))) <= 0) return {};
    std::array<char, max_line_bytes> block{};
    const auto count = ::read(STDIN_FILENO, block.data(), block.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return {};
    open_ = count > 0;

    std::vector<std::string> lines;
    for (const char letter : open_ ? std::string_view{block.data(), static_cast<std::size_t>(count)} : "\n") {
        if (letter == '\n') {
            lines.push_back(std::exchange(partial_, {}));
        } else if (partial_.size() <= max_line_bytes) {
            partial_ += letter;
        }
    }
    return lines;
}

}  // namespace shrapnel::platform
