// Sending through a transport whose send buffer is smaller than a frame.
#include <gtest/gtest.h>

#include "net/transport.hpp"

namespace shrapnel::net {
namespace {

class SmallBuffer final : public Transport {
public:
    std::string_view name() const override { return "small"; }
    Address local_address() const override { return {Family::v4}; }
    void send(const Datagram& datagram) override { ports.push_back(datagram.peer.port); }
    SendResult send_all(std::span<const Datagram> datagrams) override {
        const std::size_t count = std::min(space, datagrams.size());
        space -= count;
        return Transport::send_all(datagrams.first(count));
    }
    std::optional<Datagram> receive() override { return std::nullopt; }

    std::size_t space = 0;
    std::vector<std::uint16_t> ports;
};

class FullSendBuffer : public testing::Test {
protected:
    FullSendBuffer() {
        auto owned = std::make_unique<SmallBuffer>();
        socket = owned.get();
        transports.add(std::move(owned));
    }

    void send(std::size_t space, std::size_t count) {
        socket->space = space;
        Outbox outbox;
        while (outbox.size() < count) outbox.push_back({{.family = Family::v4, .port = next_port++}, {}});
        transports.send(outbox);
    }

    Transports transports;
    SmallBuffer* socket = nullptr;
    std::uint16_t next_port = 0;
};

TEST_F(FullSendBuffer, WhatDoesNotFitWaitsAndKeepsItsOrder) {
    send(330, 500);
    EXPECT_TRUE(transports.has_waiting());
    send(100, 10);
    send(100, 0);
    EXPECT_FALSE(transports.has_waiting());
    EXPECT_EQ(socket->ports.size(), 510);
    EXPECT_TRUE(std::ranges::is_sorted(socket->ports));
    EXPECT_EQ(transports.take_failed_sends(), 0);
}

TEST_F(FullSendBuffer, WhatHasNoSpaceToWaitIsCounted) {
    send(10, Transports::max_waiting + 25);
    EXPECT_EQ(transports.take_failed_sends(), 15);
    EXPECT_EQ(transports.take_failed_sends(), 0);
}

}  // namespace
}  // namespace shrapnel::net
