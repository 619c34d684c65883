#include <SDL_net.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>

#include "platform/network/socket_options.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::platform {
namespace {

// SDL_net has no socket options and hides its descriptor, so this searches for the UDP socket that has its
// port. It returns -1 if there is none, and the socket then works with the default options.
int descriptor_of(std::uint16_t port) {
    for (int descriptor = 0; descriptor < FD_SETSIZE; ++descriptor) {
        sockaddr_in address{};
        socklen_t size = sizeof address;
        int type = 0;
        if (::getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &size) != 0 ||
            address.sin_family != AF_INET || SDLNet_Read16(&address.sin_port) != port)
            continue;
        size = sizeof type;
        if (::getsockopt(descriptor, SOL_SOCKET, SO_TYPE, &type, &size) == 0 && type == SOCK_DGRAM)
            return descriptor;
    }
    return -1;
}

class SdlUdp final : public net::Transport {
public:
    explicit SdlUdp(UDPsocket socket)
        : socket_{socket},
          local_{net::Family::v4, {}, SDLNet_Read16(&SDLNet_UDP_GetPeerAddress(socket, -1)->port)},
          descriptor_{descriptor_of(local_.port)},
          capacity_{prepare_socket(descriptor_)} {
        time_waited(descriptor_);
    }
    SdlUdp(const SdlUdp&) = delete;
    SdlUdp& operator=(const SdlUdp&) = delete;
    ~SdlUdp() override { SDLNet_UDP_Close(socket_); }

    std::string_view name() const override { return "sdl"; }
    net::Address local_address() const override { return local_; }

    void send(const net::Datagram& datagram) override { try_send(datagram); }

    net::SendResult send_all(std::span<const net::Datagram> datagrams) override {
        net::SendResult result;
        for (; result.taken < datagrams.size(); ++result.taken) {
            if (try_send(datagrams[result.taken])) continue;
            if (send_buffer_was_full()) break;
            ++result.failed;
        }
        return result;
    }

    std::optional<net::Datagram> receive() override {
        UDPpacket packet = over_buffer(0);
        if (SDLNet_UDP_Recv(socket_, &packet) <= 0) return std::nullopt;
        net::Datagram datagram{{net::Family::v4, {}, SDLNet_Read16(&packet.address.port)}, {}};
        std::memcpy(datagram.peer.ip.data(), &packet.address.host, sizeof packet.address.host);
        const auto size = static_cast<std::size_t>(packet.len);
        if (size <= net::max_datagram_bytes) datagram.packet.append({buffer_.data(), size});
        return datagram;
    }

    Duration waited() const override { return time_waited(descriptor_); }
    std::size_t capacity() const override { return capacity_; }

    int handle() const override { return descriptor_; }

private:
    bool try_send(const net::Datagram& datagram) {
        std::ranges::copy(datagram.packet.view(), buffer_.begin());
        UDPpacket packet = over_buffer(datagram.packet.size());
        std::memcpy(&packet.address.host, datagram.peer.ip.data(), sizeof packet.address.host);
        SDLNet_Write16(datagram.peer.port, &packet.address.port);
        return SDLNet_UDP_Send(socket_, -1, &packet) > 0;
    }

    UDPpacket over_buffer(std::size_t size) {
        return {-1, buffer_.data(), static_cast<int>(size), static_cast<int>(buffer_.size()), 0, {}};
    }

    UDPsocket socket_;
    net::Address local_;
    int descriptor_;
    std::size_t capacity_;
    // SDL_net cuts a longer datagram and reports it as whole; only the extra byte gives that away.
    std::array<std::uint8_t, net::max_datagram_bytes + 1> buffer_{};
};

}  // namespace

Socket open_sdl_udp(std::uint16_t port) {
    // SDLNet_Quit is never called, because it would turn SIGPIPE back on.
    [[maybe_unused]] static const int started = SDLNet_Init();
    if (UDPsocket socket = SDLNet_UDP_Open(port)) return std::make_unique<SdlUdp>(socket);
    // SDL_net's own message does not say why; errno does.
    return tl::unexpected{std::error_code{errno, std::generic_category()}};
}

}  // namespace shrapnel::platform
