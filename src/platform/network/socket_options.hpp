// What both kinds of socket ask of the system directly.
#pragma once

#include <cstddef>
#include <ctime>

#include "engine/time.hpp"

namespace shrapnel::platform {

// Asks for room for a frame's worth from thousands of clients, and returns how many of the largest datagrams
// fit what was granted.
std::size_t enlarge_receive_buffer(int descriptor);

// Since the system stamped a datagram on its arrival.
Duration time_since(const timespec& stamp);
// How long the datagram that was read last had lain in the socket. The first call turns the stamps on.
Duration time_waited(int descriptor);

}  // namespace shrapnel::platform
