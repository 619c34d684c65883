// The system calls that the SDL_net and Asio sockets both make directly.
#pragma once

#include <cstddef>
#include <ctime>

#include "engine/time.hpp"

namespace shrapnel::platform {

// Asks for a buffer that holds one frame's datagrams from thousands of clients. Returns how many datagrams of
// the largest size fit in the buffer that was granted.
std::size_t enlarge_receive_buffer(int descriptor);

// The time since the system stamped a datagram on its arrival.
Duration time_since(const timespec& stamp);
// How long the datagram that was read last had waited in the socket. The first call turns the stamps on.
Duration time_waited(int descriptor);

}  // namespace shrapnel::platform
