// Takes the place of sdl_net/ in the server-only build. Asio opens the same socket, so every value of
// net_transport works.
#include "platform/network/udp.hpp"

namespace shrapnel::platform {

Socket open_sdl_udp(std::uint16_t port) {
    return open_asio_udp({net::Family::v4, {}, port}, Purpose::server);
}

}  // namespace shrapnel::platform
