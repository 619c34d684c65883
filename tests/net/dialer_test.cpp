// Dialing several addresses at once, some of which are dead or belong to other servers.
#include <gmock/gmock.h>

#include "net/acceptor.hpp"
#include "net/dialer.hpp"

namespace shrapnel::net {
namespace {

class Dialing : public testing::Test {
protected:
    struct Server {
        Acceptor acceptor;
        Duration round_trip{};
        bool learned_who_dials = false;
    };

    static Address at(std::uint8_t number) { return {Family::v4, {192, 0, 2, number}, 1}; }
    static KeyPair key(std::uint8_t number) { return KeyPair::from_secret(sha256(std::array{number})); }

    Server& serve(std::uint8_t number, std::uint8_t key_number, Duration round_trip,
                  const Version& version = {3, "new", 2}) {
        return servers
            .try_emplace(at(number), Server{{version, key(key_number), Entropy{{number}}}, round_trip})
            .first->second;
    }

    // It dials the addresses 1 to 4, and wants key 1.
    void dial(const Version& version = {3, "new", 2}) {
        Dialer dialer{now,
                      version,
                      key(9),
                      Entropy{{4}},
                      std::array{at(1), at(2), at(3), at(4)},
                      [wanted = key(1).public_key](const Key& shown) { return shown == wanted; }};
        std::multimap<Time, Packet> answers;
        for (; now < Time{10s} && !connection && !stranger; now += 1ms) {
            Outbox asked;
            dialer.update(now, asked);
            for (const Datagram& datagram : asked) answer(datagram, answers);
            while (!answers.empty() && answers.begin()->first <= now && !connection)
                connection = dialer.receive(now, answers.extract(answers.begin()).mapped().view());
            stranger = dialer.stranger(now);
        }
    }

    void answer(const Datagram& datagram, std::multimap<Time, Packet>& answers) {
        const auto found = servers.find(datagram.peer);
        if (found == servers.end()) return;
        Server& server = found->second;
        Outbox sent;
        server.learned_who_dials |= server.acceptor.receive(now, {at(9), datagram.packet}, sent).has_value();
        for (const Datagram& each : sent) answers.emplace(now + server.round_trip, each.packet);
    }

    Time now;
    std::map<Address, Server> servers;
    std::optional<Connection> connection;
    std::optional<Dialer::Stranger> stranger;
};

TEST_F(Dialing, ThreeDeadAddressesCostNoTime) {
    serve(4, 1, 150ms);
    dial();
    EXPECT_EQ(connection.value().peer(), at(4));
    EXPECT_EQ(connection.value().peer_key(), key(1).public_key);
    EXPECT_LT(now, Time{310ms});
}

TEST_F(Dialing, TakesTheFastestOfAServersAddresses) {
    serve(1, 1, 80ms);
    serve(3, 1, 2ms);
    dial();
    EXPECT_EQ(connection.value().peer(), at(3));
}

TEST_F(Dialing, PassesOverNearerServersWithAnotherKeyOrProtocol) {
    const Server& neighbour = serve(1, 2, 1ms);
    serve(2, 3, 1ms, {9, "future"});
    serve(4, 1, 150ms);
    dial();
    EXPECT_EQ(connection.value().peer(), at(4));
    EXPECT_LT(now, Time{320ms});
    EXPECT_FALSE(neighbour.learned_who_dials);
}

TEST_F(Dialing, ReportsTheWrongKeyIfNoOtherAddressAnswers) {
    const Server& impostor = serve(2, 2, 20ms);
    dial();
    EXPECT_FALSE(connection);
    EXPECT_EQ(std::get<Key>(stranger.value()), key(2).public_key);
    EXPECT_LT(now, Time{3s});
    EXPECT_FALSE(impostor.learned_who_dials);
}

TEST_F(Dialing, AnOlderServerIsSpokenToInItsProtocol) {
    serve(1, 1, 20ms, {2, "old"});
    dial();
    EXPECT_EQ(connection.value().protocol(), 2);
}

TEST_F(Dialing, ANewerServerAcceptsAnOlderClient) {
    serve(1, 1, 20ms);
    dial({2, "old"});
    EXPECT_EQ(connection.value().protocol(), 2);
}

}  // namespace
}  // namespace shrapnel::net
