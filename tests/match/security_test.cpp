#include <gmock/gmock.h>

#include "support/raw_peers.hpp"

namespace shrapnel::test {
namespace {

using testing::HasSubstr;

std::vector<net::Datagram> capture_a_visit(Arena& arena, const GuestOptions& options) {
    std::vector<net::Datagram> captured;
    arena.watch_up = [&](const net::Datagram& datagram) {
        captured.push_back(datagram);
        return true;
    };
    arena.join("Annabel", options).client.say("a secret plan");
    arena.run_for(1s);
    arena.watch_up = nullptr;
    return captured;
}

TEST(Security, NeitherPasswordNameNorChatCrossesTheWireInTheClear) {
    Arena arena{{.variables = {{"sv_password", "open sesame"}}}};
    std::string wire;
    const auto note = [&](const net::Datagram& datagram) {
        wire.append(datagram.packet.view().begin(), datagram.packet.view().end());
        return true;
    };
    arena.watch_down = note;
    std::ranges::for_each(capture_a_visit(arena, {.password = "open sesame"}), note);
    ASSERT_EQ(arena.log.count("a secret plan"), 1);
    // Messages are bit-packed, so the text could start at any bit.
    for (int shift = 0; shift < 8; ++shift) {
        std::string shifted;
        const ByteView bytes = bytes_of(wire);
        for (std::size_t at = 0; at + 1 < bytes.size(); ++at)
            shifted += static_cast<char>((bytes[at] << 8 | bytes[at + 1]) >> shift);
        for (const char* secret : {"sesame", "Annabel", "secret"})
            EXPECT_THAT(shifted, testing::Not(HasSubstr(secret)));
    }
}

TEST(Security, WrongPasswordsAreSlowedEvenInParallel) {
    Arena arena{{.variables = {{"sv_password", "sesame"}}}};
    for (std::uint16_t port = 1; port <= 30; ++port)
        arena.add("Guess", {.password = std::to_string(port), .address = address(9, port)});
    arena.run_for(9s);
    EXPECT_EQ(arena.log.count("wrong password"), 4);
    for (const Guest& guess : arena.guests) EXPECT_THAT(guess.ending(), HasSubstr("rong password"));
    const Time start = arena.now();
    EXPECT_TRUE(arena.join("Elsewhere", {.password = "sesame"}).playing());
    EXPECT_LT(arena.now() - start, 500ms);
    EXPECT_TRUE(arena.join("Honest", {.password = "sesame", .address = address(9, 99)}).playing());
}

TEST(Security, ReplaysChangeNothingAndNeverDrawMoreBytesThanTheyBring) {
    Arena arena;
    const auto captured = capture_a_visit(arena, {});
    const Guest& ann = arena.guests.front();
    for (const net::Address& from : {ann.address, address(66)}) {
        for (const net::Datagram& datagram : captured) {
            arena.server.receive(arena.now(), {from, datagram.packet});
            std::size_t answered = 0;
            for (const net::Datagram& answer : std::exchange(arena.server.outbox(), {}))
                answered += answer.packet.size();
            EXPECT_LE(answered, datagram.packet.size());
        }
    }
    arena.run_for(2s);
    EXPECT_EQ(arena.log.count("a secret plan"), 1);
    EXPECT_EQ(arena.server.sessions().size(), 1);
    EXPECT_EQ(arena.session(ann).connection().peer(), ann.address);
    EXPECT_GE(arena.server.counters().refused, 2 * captured.size() - 4);
}

TEST(Security, AClientThatForgesItsSourceCannotTurnSnapshotsOnSomebodyElse) {
    Arena arena{{.map = "pit", .variables = {{"sv_bots", "20"}}}};
    arena.join("Mallory");
    std::size_t forged = 0;
    std::size_t to_victim = 0;
    arena.watch_up = [&](const net::Datagram& datagram) {
        forged += datagram.packet.size();
        arena.server.receive(arena.now(), {address(66), datagram.packet});
        return false;
    };
    arena.watch_down = [&](const net::Datagram& datagram) {
        if (datagram.peer == address(66)) to_victim += datagram.packet.size();
        return true;
    };
    arena.run_for(10s);
    EXPECT_GT(to_victim, 0);
    EXPECT_LE(to_victim, forged);
}

class ModifiedClient : public testing::Test {
protected:
    const game::World& world() const { return arena.world(); }

    Arena arena{{.map = "pit"}};
    Time now = arena.now();
    RawClient mallory{arena.server, now, 66};
};

TEST_F(ModifiedClient, SendingUsercmdsTenTimesAsFastGainsNeitherSpeedNorShots) {
    mallory.join();
    const EntityId player = world().actors.at(0);
    Tick tick = world().tick;
    for (int frame = 0; frame < 200; ++frame) {
        for (int packet = 0; packet < 4; ++packet) {
            protocol::Input input{arena.server.match().id(), {}, wrap(tick = tick + 8)};
            input.usercmds.assign(8, {});
            input.usercmds[0].keys = {static_cast<std::int8_t>(frame / 10 % 2 == 0 ? 1 : -1), 1, true};
            mallory.send(net::encode(input));
        }
        if (tick - world().tick > 40) tick = world().tick;
        const Vec2 before = world().entities.get<game::Body>(player).position;
        mallory.run_frame();
        ASSERT_TRUE(within(world().entities.get<game::Body>(player).position - before, 9_px));
    }
    EXPECT_EQ(arena.server.counters().shots,
              10'000 / arena.server.match().rules().tuning.of(game::Weapon::pistol).interval_ms);
}

TEST_F(ModifiedClient, AValueOutOfRangeIsRefusedAndCounted) {
    mallory.join();
    protocol::Input input{
        arena.server.match().id(), {}, wrap(world().tick + 1), {{.keys = {{1, -1, false}}}}};
    Bytes bytes = net::encode(input);
    // After 25 bits of header and 3 of count comes a flag, then two bits of move_x: make them say 2.
    bytes[3] |= 0b0000'0110;
    const std::uint64_t before = arena.server.counters().refused;
    mallory.send(bytes);
    mallory.run_frame();
    EXPECT_EQ(arena.server.counters().refused, before + 1);
    EXPECT_EQ(world().entities.get<game::Body>(world().actors.at(0)).velocity, Vec2{});
}

TEST_F(ModifiedClient, AnUnreadableMessageEndsItsConnection) {
    mallory.join();
    mallory.connection().send_message(Bytes{3, 0xff});  // A Say that ends early.
    mallory.send({});
    mallory.run_frame();
    EXPECT_TRUE(arena.server.sessions().empty());
    EXPECT_TRUE(mallory.connection().closed_by_peer());
}

TEST_F(ModifiedClient, ItCannotSkipThePassword) {
    arena.set("sv_password", "sesame");
    mallory.join();
    mallory.connection().send_message(net::encode(protocol::ClientMessage{protocol::PasswordAnswer{}}));
    mallory.send({});
    mallory.run_frame();
    EXPECT_TRUE(arena.server.sessions().empty());
    EXPECT_EQ(arena.log.count("wrong password"), 1);
}

TEST(FalseServer, IsFoundOutIfItDoesNotKnowThePassword) {
    RawServer server{"sesame"};
    net::Entropy entropy{{}};
    const net::Cpace guess{net::Role::initiator, "guess", server.connection().handshake_hash(), entropy};
    server.tell({protocol::PasswordChallenge{guess.share()}});
    server.tell({protocol::Welcome{{}, net::Key{}}});
    EXPECT_THAT(server.guest.ending(), HasSubstr("impostor"));
}

TEST(FalseServer, GetsOnlyOneGuessAtThePassword) {
    RawServer server{"sesame"};
    net::Entropy entropy{{}};
    for (const char* word : {"one", "two"}) {
        server.tell(
            {protocol::PasswordChallenge{net::Cpace{net::Role::initiator, word, {}, entropy}.share()}});
    }
    EXPECT_THAT(server.guest.ending(), HasSubstr("cannot read"));
}

TEST(FalseServer, CannotNameAPathOrSendControlCharacters) {
    RawServer server;
    server.welcome(match_config("pit"));
    server.tell({protocol::PlayerInfo{{}, "\x1b[2Jx\n"}});
    server.tell({protocol::Chat{game::ActorId{}, "\r\x1b]0;x\a"}});
    server.tell({protocol::Kill{game::ActorId{7}, game::ActorId{8}}});
    const client::LobbyState& lobby = server.guest.client.lobby();
    EXPECT_EQ(lobby.chat.at(0).from.value().name, "[2Jx");
    EXPECT_EQ(lobby.chat.at(0).text, "]0;x");
    EXPECT_TRUE(lobby.kills.empty());
    const content::MapHash yard = match_config("yard").level->hash;
    server.tell({protocol::MatchInfo{2, protocol::Phase::playing, "", "assets/maps/yard.tmx", yard, 0,
                                     match_config("pit").tuning}});
    for (int update = 0; update < 2; ++update) server.guest.client.update(server.guest.now());
    EXPECT_THAT(server.guest.ending(), HasSubstr("cannot be used: it is not a map"));
}

TEST(FalseServer, ASnapshotAgainstABaselineThatWasNeverSentIsRefused) {
    RawServer server;
    server.welcome(match_config("pit"));
    protocol::Snapshot snapshot{{.match = 1, .tick = 3}};
    server.send(net::encode(snapshot));
    snapshot.tick = 6;
    snapshot.actors.push_back({{game::ActorId{5}, 1}});
    server.send(net::encode(snapshot));
    EXPECT_EQ(server.guest.client.stats().snapshots, 1);
    EXPECT_EQ(server.guest.client.stats().refused, 1);
}

}  // namespace
}  // namespace shrapnel::test
