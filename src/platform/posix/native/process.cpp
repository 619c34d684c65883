#include "platform/native/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <filesystem>

#include "platform/clock.hpp"
#include "platform/environment.hpp"

namespace shrapnel::platform {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> stop_signalled{false};
std::atomic<bool> hangup_signalled{false};

void handle(int number, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    ::sigaction(number, &action, nullptr);
}

template <std::atomic<bool>& Flag>
void raise_flag(int /*number*/) {
    Flag = true;
    main_wake_event().notify();
}

bool ignores_hangups() {
    struct sigaction hangup{};
    return ::sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler == SIG_IGN;
}

}  // namespace

WakeEvent::WakeEvent() : handle_{::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)} {}
WakeEvent::~WakeEvent() {
    ::close(static_cast<int>(handle_));
}
void WakeEvent::notify() const {
    ::eventfd_write(static_cast<int>(handle_), 1);
}

void WakeEvent::clear() const {
    eventfd_t count = 0;
    ::eventfd_read(static_cast<int>(handle_), &count);
}

void WakeEvent::wait_until(Time time, std::span<const std::intptr_t> others) const {
    std::array<pollfd, 1 + max_others> watched{{{static_cast<int>(handle_), POLLIN, 0}}};
    const std::size_t count = std::min(others.size() + 1, watched.size());
    for (std::size_t index = 1; index < count; ++index)
        watched[index] = {static_cast<int>(others[index - 1]), POLLIN, 0};
    const Duration left = std::max<Duration>(time - now(), {});
    const timespec timeout{left / 1s, (left % 1s).count()};
    ::ppoll(watched.data(), count, &timeout, nullptr);
    if (watched[0].revents != 0) clear();
}

const WakeEvent& main_wake_event() {
    static const WakeEvent event;
    return event;
}

void prepare_process() {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
    }
    main_wake_event();
    handle(SIGTERM, raise_flag<stop_signalled>);
    handle(SIGINT, raise_flag<stop_signalled>);
    if (!ignores_hangups()) handle(SIGHUP, raise_flag<stop_signalled>);
    // SIGPIPE is blocked rather than ignored, because a library may restore the default handler, as SDL_net
    // does. Every thread inherits the mask.
    sigset_t blocked{};
    ::sigemptyset(&blocked);
    ::sigaddset(&blocked, SIGPIPE);
    ::sigprocmask(SIG_BLOCK, &blocked, nullptr);
    handle(SIGXFSZ, SIG_IGN);
    // A server started with & would be stopped by reading its terminal; this way the read just fails.
    handle(SIGTTIN, SIG_IGN);
}

void end_process(int status) {
    std::exit(status);
}

bool stop_requested() {
    return stop_signalled;
}

bool catch_hangups() {
    const bool ignored = ignores_hangups();
    if (ignored || ::isatty(STDIN_FILENO) == 0) handle(SIGHUP, raise_flag<hangup_signalled>);
    return !ignored;
}

bool take_hangup() {
    return hangup_signalled.exchange(false);
}

std::optional<std::string> upgraded_program() {
    constexpr std::string_view mark = " (deleted)";
    std::error_code error;
    std::string path = std::filesystem::read_symlink("/proc/self/exe", error);
    if (!path.ends_with(mark)) return std::nullopt;
    path.resize(path.size() - mark.size());
    return ::access(path.c_str(), X_OK) == 0 ? std::optional{path} : std::nullopt;
}

std::string replace_process(const std::string& program, const std::vector<std::string>& arguments,
                            const std::pair<std::string, std::string>& environment_variable) {
    std::vector<std::string> words = arguments;
    words.insert(words.begin(), program);
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    ::setenv(environment_variable.first.c_str(), environment_variable.second.c_str(), 1);
    ::execv(program.c_str(), pointers.data());
    return std::generic_category().message(errno);
}

void raise_open_file_limit() {
    if (rlimit limit{}; ::getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &limit);
    }
}

int usable_cores() {
    cpu_set_t cores{};
    ::sched_getaffinity(0, sizeof cores, &cores);
    return CPU_COUNT(&cores);
}

void notify_service_manager(const std::string& notice) {
    std::string path = environment_variable("NOTIFY_SOCKET").value_or("");
    sockaddr_un address{AF_UNIX, {}};
    if (path.empty() || path.size() > sizeof address.sun_path) return;
    if (path[0] == '@') path[0] = '\0';
    path.copy(address.sun_path, path.size());
    const int socket = ::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    ::sendto(socket, notice.data(), notice.size(), 0, reinterpret_cast<const sockaddr*>(&address),
             static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + path.size()));
    ::close(socket);
}

}  // namespace shrapnel::platform
