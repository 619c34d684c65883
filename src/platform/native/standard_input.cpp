#include "platform/native/standard_input.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "platform/process.hpp"

namespace shrapnel::platform {
namespace {

// A job in the background that touched its terminal would be stopped.
bool in_foreground() {
    return ::tcgetpgrp(STDIN_FILENO) == ::getpgrp();
}

}  // namespace

StandardInput::StandardInput() {
    if (termios modes{};
        ::isatty(STDOUT_FILENO) != 0 && in_foreground() && ::tcgetattr(STDIN_FILENO, &modes) == 0)
        original_ = std::make_unique<termios>(modes);
}

StandardInput::~StandardInput() {
    if (original_ && in_foreground()) ::tcsetattr(STDIN_FILENO, TCSANOW, original_.get());
}

std::size_t StandardInput::columns() {
    winsize size{};
    return ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string StandardInput::read(Duration timeout) {
    // The modes are set on every read, since a shell resets the terminal when the job is stopped.
    if (original_ && in_foreground()) {
        termios modes = *original_;
        modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
        modes.c_cc[VMIN] = 1;
        modes.c_cc[VTIME] = 0;
        ::tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    }
    const bool listens = open_ && (!original_ || in_foreground());
    std::array<pollfd, 2> watched{
        {{listens ? STDIN_FILENO : -1, POLLIN, 0}, {main_wake_event().descriptor(), POLLIN, 0}}};
    ::poll(watched.data(), watched.size(), static_cast<int>(milliseconds_in(timeout)));
    if (watched[1].revents != 0) main_wake_event().clear();
    if (watched[0].revents == 0) return {};

    std::array<char, 4096> block{};
    const auto count = ::read(STDIN_FILENO, block.data(), block.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return {};
    open_ = count > 0;
    return open_ ? std::string{block.data(), static_cast<std::size_t>(count)} : "\n";
}

}  // namespace shrapnel::platform
