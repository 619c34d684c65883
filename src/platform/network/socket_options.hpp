// The system calls on sockets that neither SDL_net nor Asio offers.
#pragma once

#include <cstddef>
#include <ctime>

#include "engine/time.hpp"

namespace shrapnel::platform {

// Makes the socket non-blocking, and asks for buffers that hold one frame's datagrams to and from thousands
// of clients. Returns how many datagrams of the largest size fit in the receive buffer that was granted.
std::size_t prepare_socket(int descriptor);
// Whether the last send failed only because the send buffer is full, so that it can be tried again.
bool send_buffer_was_full();

// The time since the system stamped a datagram on its arrival.
Duration time_since(const timespec& stamp);
// How long the datagram that was read last had waited in the socket. The first call turns the stamps on.
Duration time_waited(int descriptor);

struct TcpSendState {
    std::size_t unacknowledged_bytes = 0;  // Those that have not been sent yet count too.
    Duration round_trip{};
};

TcpSendState tcp_send_state(int descriptor);
// The bytes that a TCP socket has taken and has not sent yet.
std::size_t tcp_unsent_bytes(int descriptor);
// While few packets are in flight, a packet that is lost again is not resent at ever longer intervals.
void retransmit_without_backoff(int descriptor);

}  // namespace shrapnel::platform
