#include <gtest/gtest.h>

#include "net/acceptor.hpp"
#include "net/crypto/cpace.hpp"
#include "net/dialer.hpp"
#include "net/link/simulated_link.hpp"

namespace shrapnel::net {
namespace {

constexpr Address client_address{Family::v4, {192, 0, 2, 2}, 2};
constexpr Address server_address{Family::v4, {192, 0, 2, 1}, 1};

class ConnectionTest : public testing::Test {
protected:
    Datagram sent_by_client(ByteView payload) {
        Outbox outbox;
        client.send(now, payload, max_datagram_bytes, outbox);
        return {client_address, outbox.at(0).packet};
    }

    // Runs both ends over simulated links for `duration`. Each end sends once per frame.
    void exchange(const LinkProfile& profile, Duration duration) {
        for (const Time end = now + duration; now < end; now += 1ms) {
            for (const auto& [self, out, in] : {std::tuple{&client, &up, &down}, {&server, &down, &up}}) {
                Outbox outbox;
                while (const auto datagram = in->receive(now))
                    self->receive(now, {self->peer(), datagram->packet}, outbox);
                while (const auto message = self->next_message()) received.push_back(*message);
                if (now.time_since_epoch() % frame_duration != 0ms) continue;
                self->send(now, {}, 512, outbox);
                self->send_backlog(now, 512, outbox);
                for (const Datagram& datagram : outbox) out->send(now, profile, datagram);
            }
        }
    }

    Time now;
    Outbox ignored;
    Connection client{now, Role::initiator, 9, {{1}, {2}}, server_address, Entropy{{3}}};
    Connection server{now, Role::responder, 9, {{2}, {1}}, client_address, Entropy{{4}}};
    SimulatedLink up{1};
    SimulatedLink down{2};
    std::vector<Bytes> received;
};

TEST_F(ConnectionTest, AnyFlippedBitIsRefusedAndHarmsNothing) {
    const Datagram sent = sent_by_client(Bytes{1, 2, 3});
    for (std::size_t bit = 0; bit < sent.packet.size() * 8; ++bit) {
        Datagram damaged = sent;
        damaged.packet.span()[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
        ASSERT_FALSE(server.receive(now, damaged, ignored)) << bit;
    }
    EXPECT_EQ(to_hex(server.receive(now, sent, ignored).value().view()), "010203");
}

TEST_F(ConnectionTest, LatePacketsPassOnceAndVeryLateOnesNever) {
    std::vector<Datagram> sent(100);
    for (Datagram& datagram : sent) datagram = sent_by_client({});
    EXPECT_TRUE(server.receive(now, sent[99], ignored));
    EXPECT_TRUE(server.receive(now, sent[40], ignored));
    EXPECT_FALSE(server.receive(now, sent[40], ignored));
    EXPECT_FALSE(server.receive(now, sent[99], ignored));
    EXPECT_FALSE(server.receive(now, sent[30], ignored));
}

TEST_F(ConnectionTest, APacketCannotBeReplayedAfterItsNumberWraps) {
    const Datagram first = sent_by_client({});
    for (int count = 1; count < 65'536; ++count)
        ASSERT_TRUE(server.receive(now, sent_by_client({}), ignored));
    EXPECT_FALSE(server.receive(now, first, ignored));
    EXPECT_TRUE(server.receive(now, sent_by_client({}), ignored));
}

TEST_F(ConnectionTest, MessagesOfEverySizeArriveOnceAndInOrderPastTheWrapOfTheStream) {
    Rng rng{1};
    std::vector<Bytes> sent;
    for (int count = 0; count < 150; ++count) {
        Bytes& message = sent.emplace_back(count % 10 == 0 ? max_message_bytes : rng.between(0, 300));
        for (std::uint8_t& byte : message) byte = static_cast<std::uint8_t>(rng.next());
        server.send_message(message);
    }
    exchange({100ms, 45ms, 0.3, 0.3, 0.05}, 60s);
    EXPECT_EQ(received, sent);
    EXPECT_EQ(server.backlog(), 0);
}

TEST_F(ConnectionTest, MeasuresRoundTripAndLoss) {
    exchange({120ms, 10ms, 0.1}, 60s);
    EXPECT_NEAR(seconds_in(client.stats().round_trip.mean()), 0.12, 0.006);
    EXPECT_NEAR(client.stats().loss_in, 0.1, 0.05);
    EXPECT_NEAR(client.stats().loss_out, server.stats().loss_in, 0.02);
}

TEST(Acceptor, ACookieIsGoodOnlyForItsAddressAndOnlyForAWhile) {
    Acceptor acceptor{{1, ""}, KeyPair::from_secret({1}), Entropy{{2}}};
    Dialer dialer{{}, {1, ""}, KeyPair::from_secret({3}), Entropy{{4}}, std::array{server_address}};
    Outbox asked;
    Outbox answers;
    dialer.update({}, asked);
    acceptor.receive({}, {client_address, asked.at(0).packet}, answers);
    dialer.receive({}, answers.at(0).packet.view());
    dialer.update({}, asked);
    const Packet opening = asked.at(1).packet;

    acceptor.receive({}, {server_address, opening}, answers);
    EXPECT_EQ(answers.size(), 1);
    acceptor.receive(Time{19s}, {client_address, opening}, answers);
    EXPECT_EQ(answers.size(), 2);
    acceptor.receive(Time{21s}, {client_address, opening}, answers);
    EXPECT_EQ(answers.size(), 2);
    EXPECT_EQ(acceptor.refused(), 2);
}

TEST(Cpace, AgreesOnlyOnTheSamePasswordAndConnection) {
    Entropy entropy{{1}};
    const auto agree = [&](const char* password, const Key& session) {
        const Cpace server{Role::initiator, "sesame", {7}, entropy};
        const Cpace client{Role::responder, password, session, entropy};
        return server.finish(client.share()).value().responder ==
               client.finish(server.share()).value().responder;
    };
    EXPECT_TRUE(agree("sesame", {7}));
    EXPECT_FALSE(agree("sesamf", {7}));
    EXPECT_FALSE(agree("sesame", {8}));
    EXPECT_FALSE(Cpace(Role::initiator, "sesame", {}, entropy).finish({}));
}

TEST(Noise, RefusesAKeyOfLowOrder) {
    NoiseHandshake responder{Role::responder, KeyPair::from_secret({1}), {2}, {}};
    EXPECT_TRUE(responder.read(Key{}));
    EXPECT_FALSE(responder.write({}));
}

}  // namespace
}  // namespace shrapnel::net
