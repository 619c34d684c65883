// All that needs Asio is in this one file, because it is slow to compile.
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <thread>

#include "engine/mailbox.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::platform {
namespace {

using asio::ip::udp;
using Addresses = Result<std::vector<net::Address>>;

net::Address from_asio(const asio::ip::address& ip, std::uint16_t port) {
    if (ip.is_v6() && !ip.to_v6().is_v4_mapped()) {
        return {net::Family::v6, ip.to_v6().to_bytes(), port,
                static_cast<std::uint32_t>(ip.to_v6().scope_id())};
    }
    net::Address address{net::Family::v4, {}, port};
    const auto v4 = ip.is_v4() ? ip.to_v4() : asio::ip::make_address_v4(asio::ip::v4_mapped, ip.to_v6());
    std::ranges::copy(v4.to_bytes(), address.ip.begin());
    return address;
}

udp::endpoint to_asio(const net::Address& address) {
    const auto& ip = address.ip;
    if (address.family == net::Family::v6) return {asio::ip::address_v6{ip, address.scope}, address.port};
    return {asio::ip::address_v4{{ip[0], ip[1], ip[2], ip[3]}}, address.port};
}

// Sockets need a context even though nothing here ever waits. Each has descriptors of its own, so a swarm
// shares one.
asio::io_context& context() {
    static asio::io_context shared;
    return shared;
}

class AsioUdp final : public net::Transport {
public:
    AsioUdp(udp::socket socket, bool answers)
        : socket_{std::move(socket)},
          local_{from_asio(socket_.local_endpoint().address(), socket_.local_endpoint().port())},
          asked_(answers ? 8192 : 1) {
        const int on = answers ? 1 : 0;
        const bool v6 = local_.family == net::Family::v6;
        ::setsockopt(socket_.native_handle(), v6 ? IPPROTO_IPV6 : IPPROTO_IP,
                     v6 ? IPV6_RECVPKTINFO : IP_PKTINFO, &on, sizeof on);
    }

    std::string_view name() const override { return "asio"; }
    net::Address local_address() const override { return local_; }

    void send(const net::Datagram& datagram) override {
        udp::endpoint to = to_asio(datagram.peer);
        iovec bytes{const_cast<std::uint8_t*>(datagram.packet.view().data()), datagram.packet.size()};
        Asked& asked = place_of(datagram.peer);
        const msghdr message{to.data(),
                             static_cast<socklen_t>(to.size()),
                             &bytes,
                             1,
                             asked.control.data(),
                             asked.peer == datagram.peer ? asked.size : 0,
                             0};
        ::sendmsg(socket_.native_handle(), &message, 0);
    }

    std::optional<net::Datagram> receive() override {
        udp::endpoint from;
        iovec bytes{buffer_.data(), buffer_.size()};
        Asked asked;
        msghdr message{from.data(),
                       static_cast<socklen_t>(from.capacity()),
                       &bytes,
                       1,
                       asked.control.data(),
                       asked.control.size(),
                       0};
        const auto size = ::recvmsg(socket_.native_handle(), &message, 0);
        if (size < 0) return std::nullopt;
        asked.peer = from_asio(from.address(), from.port());
        asked.size = message.msg_controllen;
        place_of(asked.peer) = asked;
        return net::Datagram{asked.peer, net::Packet{{buffer_.data(), std::cmp_less(size, buffer_.size())
                                                                          ? static_cast<std::size_t>(size)
                                                                          : 0}}};
    }

    void wait(Duration patience) override {
        pollfd readable{socket_.native_handle(), POLLIN, 0};
        ::poll(&readable, 1, static_cast<int>(milliseconds_in(patience)));
    }

private:
    // A socket on all addresses would answer from whichever the system prefers, and the asker's firewall
    // would drop that. So the address that each peer asked is kept, as the system's own control message, and
    // handed back with the answer. Asio cannot pass these, hence the plain calls.
    struct Asked {
        net::Address peer;
        alignas(cmsghdr) std::array<std::byte, CMSG_SPACE(sizeof(in6_pktinfo))> control{};
        std::size_t size = 0;
    };

    // Of two peers that share a place, the one that did not speak last gets the system's choice.
    Asked& place_of(const net::Address& peer) {
        std::size_t hash = peer.port;
        for (const std::uint8_t byte : peer.ip) hash = hash * 31 + byte;
        return asked_[hash % asked_.size()];
    }

    udp::socket socket_;
    net::Address local_;
    std::vector<Asked> asked_;
    std::array<std::uint8_t, net::max_datagram_bytes + 1> buffer_{};
};

Addresses resolve(const net::Endpoint& endpoint) {
    asio::io_context own_context;
    std::error_code error;
    std::vector<net::Address> addresses;
    for (const auto& entry :
         udp::resolver{own_context}.resolve(endpoint.host, "", udp::resolver::flags{}, error)) {
        addresses.push_back(from_asio(entry.endpoint().address(), endpoint.port));
    }
    if (addresses.empty())
        return fail("Cannot find \"{}\": check the spelling. ({})", endpoint.host, error.message());
    std::ranges::sort(addresses);
    addresses.erase(std::ranges::unique(addresses).begin(), addresses.end());
    return addresses;
}

// The system's resolver cannot be interrupted, so its thread is left to finish alone.
class AsioLookup final : public net::Lookup {
public:
    explicit AsioLookup(const net::Endpoint& endpoint) {
        if (auto address = parse_ip(endpoint.host)) {
            address->port = endpoint.port;
            answer_->push(std::vector{*address});
        } else if (endpoint.host.find(':') != std::string::npos) {
            answer_->push(fail("\"{}\" is not an IPv6 address.", endpoint.host));
        } else {
            std::thread{[endpoint, answer = answer_] { answer->push(resolve(endpoint)); }}.detach();
        }
    }

    std::optional<Addresses> poll() override { return answer_->pop(); }

private:
    std::shared_ptr<Mailbox<Addresses>> answer_ = std::make_shared<Mailbox<Addresses>>(1);
};

}  // namespace

Socket open_asio_udp(const net::Address& local, Purpose purpose) {
    try {
        const udp::endpoint endpoint = to_asio(local);
        udp::socket socket{context(), endpoint.protocol()};
        if (local.family == net::Family::v6) socket.set_option(asio::ip::v6_only{true});
        // Room for a frame's worth from a thousand clients. The system may grant less.
        socket.set_option(udp::socket::receive_buffer_size{4 << 20});
        socket.non_blocking(true);
        socket.bind(endpoint);
        return std::make_unique<AsioUdp>(std::move(socket), purpose == Purpose::server);
    } catch (const std::system_error& error) {
        return tl::unexpected{std::error_code{error.code().value(), std::system_category()}};
    }
}

std::optional<net::Address> parse_ip(const std::string& text) {
    std::error_code error;
    const auto ip = asio::ip::make_address(text, error);
    if (error) return std::nullopt;
    return from_asio(ip, 0);
}

std::unique_ptr<net::Lookup> look_up(const net::Endpoint& endpoint) {
    return std::make_unique<AsioLookup>(endpoint);
}

}  // namespace shrapnel::platform
