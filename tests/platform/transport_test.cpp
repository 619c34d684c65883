// Every transport must pass the same tests. Only loopback is used.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "net/link/memory_link.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::platform {
namespace {

using net::Address;
using net::Family;

constexpr Address loopback_v4{Family::v4, {127, 0, 0, 1}};
constexpr Address loopback_v6{Family::v6, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};

// The kernel may hand loopback traffic to another core.
net::Datagram next(net::Transport& transport) {
    for (int tries = 0; tries < 1'000'000; ++tries) {
        if (const auto datagram = transport.receive()) return *datagram;
        std::this_thread::yield();
    }
    throw std::runtime_error{"nothing arrived"};
}

class TransportContract : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (GetParam() == "memory") {
            loopback = Address::in_memory();
            auto link = net::make_memory_link();
            first = std::move(link.server_end);
            second = std::move(link.client_end);
            return;
        }
        loopback = GetParam() == "asio_v6" ? loopback_v6 : loopback_v4;
        auto socket = open(0);
        if (!socket && loopback.family == Family::v6) GTEST_SKIP() << "this machine has no IPv6";
        first = std::move(socket.value());
        second = std::move(open(0).value());
    }

    Socket open(std::uint16_t port) const {
        return GetParam() == "sdl" ? open_sdl_udp(port)
                                   : open_asio_udp({loopback.family, loopback.ip, port}, Purpose::server);
    }

    Address address_of(const net::Transport& transport) const {
        return {.family = loopback.family,
                .ip = loopback.ip,
                .port = transport.local_address().port,
                .via = loopback.via};
    }

    Address loopback;
    std::unique_ptr<net::Transport> first;
    std::unique_ptr<net::Transport> second;
};

INSTANTIATE_TEST_SUITE_P(Every, TransportContract, testing::Values("memory", "sdl", "asio_v4", "asio_v6"),
                         [](const auto& each) { return each.param; });

TEST_P(TransportContract, ReceivingNothingDoesNotBlock) {
    EXPECT_FALSE(first->receive());
}

TEST_P(TransportContract, DatagramsArriveWholeAndCanBeAnsweredAtTheirSource) {
    for (const std::size_t size : {std::size_t{1}, std::size_t{512}, net::max_datagram_bytes}) {
        const Bytes bytes(size, static_cast<std::uint8_t>(size));
        first->send({address_of(*second), net::Packet{bytes}});
        const net::Datagram arrived = next(*second);
        EXPECT_EQ(arrived.peer, address_of(*first));
        second->send(arrived);
        EXPECT_EQ(to_hex(next(*first).packet.view()), to_hex(bytes));
    }
    EXPECT_FALSE(first->receive());
}

TEST_P(TransportContract, SendingToNobodyIsJustALoss) {
    const Address gone = address_of(*second);
    second.reset();
    for (int count = 0; count < 1000; ++count) first->send({gone, net::Packet{Bytes(100)}});
    EXPECT_FALSE(first->receive());
}

class SocketContract : public TransportContract {};
INSTANTIATE_TEST_SUITE_P(Every, SocketContract, testing::Values("sdl", "asio_v4", "asio_v6"),
                         [](const auto& each) { return each.param; });

TEST_P(SocketContract, APortInUseSaysSoAndIsFreeAgainAtOnce) {
    const std::uint16_t port = first->local_address().port;
    EXPECT_EQ(open(port).error(), std::errc::address_in_use);
    first.reset();
    EXPECT_TRUE(open(port));
}

TEST_P(SocketContract, AServerOnAsioAnswersFromTheAddressThatWasAsked) {
    const auto server = std::move(open_asio_udp({loopback.family}, Purpose::server).value());
    Address asked = address_of(*server);
    if (asked.family == Family::v4) asked.ip[3] = 2;
    first->send({asked, net::Packet{Bytes{1}}});
    server->send(next(*server));
    EXPECT_EQ(next(*first).peer, asked);
}

// The reply to a LAN probe leaves by the game's socket, although the probe came to another.
TEST(AsioServer, DoesNotSendToOnePeerFromTheAddressThatAnotherAsked) {
    const auto server = std::move(open_asio_udp({Family::v4}, Purpose::server).value());
    const auto asker = std::move(open_asio_udp(loopback_v4, Purpose::client).value());
    const auto other = std::move(open_asio_udp(loopback_v4, Purpose::client).value());
    asker->send({{Family::v4, {127, 0, 0, 2}, server->local_address().port}, net::Packet{Bytes{1}}});
    next(*server);
    server->send({other->local_address(), net::Packet{Bytes{2}}});
    EXPECT_EQ(next(*other).peer.ip, loopback_v4.ip);
}

TEST_P(SocketContract, ItNeverBlocksAndCountsWhatTheSystemRefuses) {
    EXPECT_NE(fcntl(first->handle(), F_GETFL) & O_NONBLOCK, 0);
    Address port_zero = address_of(*second);
    port_zero.port = 0;
    const std::vector<net::Datagram> datagrams{{port_zero, net::Packet{Bytes{1}}},
                                               {address_of(*second), net::Packet{Bytes{2}}}};
    const net::SendResult result = first->send_all(datagrams);
    EXPECT_EQ(result.taken, 2);
    EXPECT_EQ(result.failed, 1);
    EXPECT_EQ(to_hex(next(*second).packet.view()), "02");
}

TEST_P(SocketContract, AnOversizedDatagramArrivesEmptyRatherThanCut) {
    const std::uint16_t port = htons(first->local_address().port);
    const sockaddr_in v4{AF_INET, port, {htonl(INADDR_LOOPBACK)}};
    const sockaddr_in6 v6{AF_INET6, port, 0, in6addr_loopback};
    const bool six = loopback.family == Family::v6;
    const int raw = socket(six ? AF_INET6 : AF_INET, SOCK_DGRAM, 0);
    const Bytes bytes(net::max_datagram_bytes + 1);
    sendto(raw, bytes.data(), bytes.size(), 0,
           six ? reinterpret_cast<const sockaddr*>(&v6) : reinterpret_cast<const sockaddr*>(&v4),
           six ? sizeof v6 : sizeof v4);
    close(raw);
    EXPECT_EQ(next(*first).packet.size(), 0);
}

}  // namespace
}  // namespace shrapnel::platform
