#include <SDL_net.h>

#include <cstring>

#include "platform/network/socket_options.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::platform {
namespace {

// SDL_net has no socket options and no call for the system's socket. But each kind of its sockets starts with
// these two fields, which its own socket sets rely on.
NativeSocket native_socket_of(UDPsocket socket) {
    struct {
        int ready;
        NativeSocket native;
    } start{};
    std::memcpy(&start, socket, sizeof start);
    return start.native;
}

// A packet in this thread's buffer, which holds any datagram. With a smaller one, SDL_net would report a cut
// datagram as whole on Linux, and on Windows would go on reading for as long as such datagrams came.
UDPpacket over_buffer(std::size_t size) {
    thread_local std::array<std::uint8_t, 1 << 16> buffer;
    return {-1, buffer.data(), static_cast<int>(size), static_cast<int>(buffer.size()), 0, {}};
}

class SdlUdp final : public net::Transport {
public:
    explicit SdlUdp(UDPsocket socket)
        : socket_{socket},
          local_{net::Family::v4, {}, SDLNet_Read16(&SDLNet_UDP_GetPeerAddress(socket, -1)->port)},
          receive_buffer_{native_socket_of(socket)} {}
    SdlUdp(const SdlUdp&) = delete;
    SdlUdp& operator=(const SdlUdp&) = delete;
    ~SdlUdp() override { SDLNet_UDP_Close(socket_); }

    std::string_view name() const override { return "sdl"; }
    net::Address local_address() const override { return local_; }

    void send(const net::Datagram& datagram) override { try_send(datagram); }

    net::SendResult send_all(std::span<const net::Datagram> datagrams) override {
        return send_one_by_one(datagrams, [this](const net::Datagram& each) { return try_send(each); });
    }

    std::optional<net::Datagram> receive() override {
        UDPpacket packet = over_buffer(0);
        if (SDLNet_UDP_Recv(socket_, &packet) <= 0) return std::nullopt;
        net::Datagram datagram{{net::Family::v4, {}, SDLNet_Read16(&packet.address.port)}, {}};
        std::memcpy(datagram.peer.ip.data(), &packet.address.host, sizeof packet.address.host);
        const auto size = static_cast<std::size_t>(packet.len);
        if (size <= net::max_datagram_bytes) datagram.packet.append({packet.data, size});
        return datagram;
    }

    Duration waited() const override { return receive_buffer_.last_wait(); }
    std::size_t capacity() const override { return receive_buffer_.capacity(); }
    std::intptr_t handle() const override { return receive_buffer_.wait_handle(); }

private:
    bool try_send(const net::Datagram& datagram) {
        UDPpacket packet = over_buffer(datagram.packet.size());
        std::ranges::copy(datagram.packet.view(), packet.data);
        std::memcpy(&packet.address.host, datagram.peer.ip.data(), sizeof packet.address.host);
        SDLNet_Write16(datagram.peer.port, &packet.address.port);
        return SDLNet_UDP_Send(socket_, -1, &packet) > 0;
    }

    UDPsocket socket_;
    net::Address local_;
    ReceiveBuffer receive_buffer_;
};

}  // namespace

Socket open_sdl_udp(std::uint16_t port) {
    // SDLNet_Quit is never called, because it would turn SIGPIPE back on.
    [[maybe_unused]] static const int started = SDLNet_Init();
    if (UDPsocket socket = SDLNet_UDP_Open(port)) return std::make_unique<SdlUdp>(socket);
    // SDL_net does not say why it failed, so Asio is asked for the same socket.
    const Socket same = open_asio_udp({net::Family::v4, {}, port}, Purpose::client);
    return tl::unexpected{same ? std::make_error_code(std::errc::address_in_use) : same.error()};
}

}  // namespace shrapnel::platform
