#include "platform/network/socket_options.hpp"

#include <fcntl.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>

namespace shrapnel::platform {

std::size_t prepare_socket(int descriptor) {
    // What the kernel charges to the buffer for one datagram of the largest size.
    constexpr std::size_t charged_for_each = 2304;
    int bytes = 4 << 20;
    socklen_t size = sizeof bytes;
    ::fcntl(descriptor, F_SETFL, O_NONBLOCK);
    ::setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &bytes, size);
    ::setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &bytes, size);
    if (::getsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &bytes, &size) != 0) return 0;
    return static_cast<std::size_t>(bytes) / charged_for_each;
}

bool send_buffer_was_full() {
    return errno == EAGAIN || errno == ENOBUFS;
}

// The stamp comes from the wall clock, which may have been adjusted since, so the result is clamped.
Duration time_since(const timespec& stamp) {
    const Duration waited =
        std::chrono::system_clock::now().time_since_epoch() - stamp.tv_sec * 1s - stamp.tv_nsec * 1ns;
    return std::clamp<Duration>(waited, {}, 2 * frame_duration);
}

Duration time_waited(int descriptor) {
    timespec stamp{};
    return ::ioctl(descriptor, SIOCGSTAMPNS, &stamp) == 0 ? time_since(stamp) : Duration{};
}

TcpSendState tcp_send_state(int descriptor) {
    int bytes = 0;
    ::ioctl(descriptor, SIOCOUTQ, &bytes);
    tcp_info info{};
    socklen_t size = sizeof info;
    ::getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &info, &size);
    return {.unacknowledged_bytes = static_cast<std::size_t>(bytes), .round_trip = info.tcpi_rtt * 1us};
}

std::size_t tcp_unsent_bytes(int descriptor) {
    int bytes = 0;
    ::ioctl(descriptor, SIOCOUTQNSD, &bytes);
    return static_cast<std::size_t>(bytes);
}

void retransmit_without_backoff(int descriptor) {
    const int on = 1;
    ::setsockopt(descriptor, IPPROTO_TCP, TCP_THIN_LINEAR_TIMEOUTS, &on, sizeof on);
}

}  // namespace shrapnel::platform
