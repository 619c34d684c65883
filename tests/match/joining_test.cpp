#include <gmock/gmock.h>

#include <set>

#include "engine/text.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using client::DisconnectReason;
using testing::AllOf;
using testing::HasSubstr;

TEST(Joining, EachRefusalHasItsOwnMessage) {
    Arena arena{{.link = poor_link, .variables = {{"sv_password", "sesame"}, {"sv_max_players", "1"}}}};
    EXPECT_THAT(arena.join("Old", {.protocol = 999}).ending(),
                AllOf(HasSubstr("1.2.3"), HasSubstr("4.5.6"), HasSubstr("999")));
    EXPECT_EQ(arena.join("Blank").ending(), "This server needs a password.");
    EXPECT_EQ(arena.join("Guess", {.password = "Sesame"}).ending(), "Wrong password.");
    EXPECT_EQ(arena.guests.back().client.disconnect_reason().value().kind,
              DisconnectReason::Kind::needs_password);
    EXPECT_TRUE(arena.join("Ann", {.password = "sesame"}).playing());
    EXPECT_THAT(arena.join("Late", {.password = "sesame"}).ending(), HasSubstr("full"));

    arena.watch_up = [](const net::Datagram&) { return false; };
    const Time start = arena.now();
    EXPECT_THAT(arena.join("Lost").ending(), AllOf(HasSubstr("No answer from example.org:27777"),
                                                   HasSubstr("firewall"), HasSubstr("forwarded")));
    EXPECT_NEAR(seconds_in(arena.now() - start), 10, 0.1);
}

TEST(Joining, SurvivesLossDuplicatesAndCorruption) {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        Arena arena{
            {.link = {100ms, 30ms, 0.2, 0.1, 0.15}, .seed = seed, .variables = {{"sv_password", "sesame"}}}};
        const Guest& ann = arena.join("Ann", {.password = "sesame"});
        EXPECT_TRUE(ann.playing()) << seed << ": " << ann.ending();
        EXPECT_EQ(arena.server.sessions().size(), 1);
    }
}

TEST(Joining, AServerMayAnswerFromAnotherAddressThanWasAsked) {
    Arena arena;
    arena.replies_from = address(2, net::default_port);
    Guest& ann = arena.join("Ann");
    arena.run_for(20s);
    EXPECT_GT(ann.client.stats().snapshots, 390);
}

TEST(Joining, ALateJoinerHasTheServersTuningClockAndScores) {
    Arena arena{{.link = poor_link,
                 .map = "pit",
                 .variables = {{"sv_bots", "4"}, {"sv_time_limit", "5"}},
                 .tune = [](game::Tuning& tuning) { tuning.player.speed = 333; }}};
    arena.join("First");
    arena.run_for(40s);
    Guest& ann = arena.join("Ann");
    ann.up = ann.down = {150ms};
    ann.roam(false);
    arena.run_for(3s);
    arena.run_until([&] { return arena.session(ann).connection().backlog() == 0; });

    const client::LobbyState& lobby = ann.client.lobby();
    EXPECT_EQ(lobby.match.value().tuning.player.speed, 333);
    EXPECT_EQ(ann.client.stats().unexplained_corrections, 0);
    EXPECT_NEAR(static_cast<double>(lobby.match.value().phase_ends.value() - ann.scene().tick) / 60, 300 - 44,
                1.5);
    ASSERT_EQ(lobby.players.size(), 6);
    EXPECT_GT(lobby.ranking().front()->score.frags, 0);
    for (const auto& [id, player] : lobby.players) EXPECT_EQ(player.score, arena.server.match().score_of(id));
}

TEST(Joining, NothingIsLostOnAVpnThatDropsDatagramsOver1200Bytes) {
    Arena arena{
        {.map = "pit",
         .variables = {{"sv_bots", "200"}, {"sv_max_players", "300"}, {"sv_snapshot_bytes", "1200"}}}};
    std::size_t largest = 0;
    arena.watch_up = arena.watch_down = [&](const net::Datagram& datagram) {
        largest = std::max(largest, datagram.packet.size());
        return datagram.packet.size() <= 1200;
    };
    Guest& ann = arena.join("Ann");
    const std::string longest = utf8(std::u32string(200, U'😀'));
    for (int line = 0; line < 4; ++line) ann.client.say(longest);
    arena.run_for(3s);
    EXPECT_EQ(ann.client.lobby().player_count(), 201);
    EXPECT_GT(ann.client.lobby().players.size(), 100);
    EXPECT_EQ(ann.chat_from(ann), std::vector(4, longest));
    EXPECT_GT(largest, 1100);
    EXPECT_LE(largest, 1200);
}

TEST(Joining, OneAddressBringsOnlySoManyPlayers) {
    Arena arena{{.variables = {{"sv_max_per_ip", "2"}}}};
    EXPECT_TRUE(arena.join("Ann", {.address = address(9, 1)}).playing());
    EXPECT_TRUE(arena.join("Bob", {.address = address(9, 2)}).playing());
    // Moving away makes no room.
    arena.guests.back().address = address(8);
    arena.run_for(500ms);
    EXPECT_THAT(arena.join("Cyd", {.address = address(9, 3)}).ending(),
                HasSubstr("only 2 players from one address"));
    arena.set("sv_max_per_ip", "0");
    for (std::uint16_t port = 4; port < 20; ++port)
        EXPECT_TRUE(arena.join("Dee", {.address = address(9, port)}).playing());
}

TEST(Joining, BotsGiveWayToPeopleAndComeBack) {
    Arena arena{{.variables = {{"sv_bots", "3"}, {"sv_max_players", "4"}}}};
    for (const char* name : {"Ann", "Bob", "Cyd"}) arena.join(name);
    EXPECT_EQ(arena.server.sessions().size(), 3);
    EXPECT_EQ(arena.server.match().roster().players().size(), 4);
    for (Guest& guest : arena.guests) guest.client.end(arena.now(), {});
    arena.run_for(200ms);
    EXPECT_EQ(arena.server.match().roster().players().size(), 3);
    EXPECT_TRUE(arena.server.sessions().empty());
}

TEST(Joining, NamesAreNeverBlankNorAlike) {
    Arena arena;
    const std::vector<std::pair<std::string, std::string>> names{
        {"Zoë", "Zoë"},
        {"Zoe\u0308", "Zoë (2)"},
        {"Ann", "Ann"},
        {"A\u200bnn", "Ann (2)"},
        {"Аnn", "Аnn (3)"},
        {"\u200b\u3164 \u2800", "Player"},
        {"", "Player (2)"},
        {"Дмитрий", "Дмитрий"},
        {"一二三四五六七八九十一二三四五六七八", "一二三四五六七八九十一二三四五六"},
        {"\xff\xfe", "\ufffd\ufffd"}};
    for (const auto& [wish, given] : names) {
        const Guest& guest = arena.join(wish);
        arena.run_for(200ms);
        EXPECT_EQ(arena.guests.front().client.lobby().players.at(guest.id()).info.name, given);
    }
}

TEST(Joining, APasswordMatchesHoweverItsAccentsAreSpelled) {
    const std::array<std::string, 2> spellings{"caf\u00e9", "cafe\u0301"};
    for (const std::string& configured : spellings) {
        for (const std::string& typed : spellings) {
            Arena arena{{.link = poor_link, .variables = {{"sv_password", configured}}}};
            const Guest& ann = arena.join("Ann", {.password = typed});
            EXPECT_TRUE(ann.playing()) << ann.ending();
            EXPECT_TRUE(ann.client.password_proved());
            // A released client has only its first try.
            EXPECT_EQ(arena.log.count("wrong password"), typed == configured ? 0 : 1);
            EXPECT_THAT(arena.join("Eve", {.password = "caf\u00e8"}).ending(),
                        testing::HasSubstr("Wrong password"));
        }
    }
}

TEST(Joining, ANewcomerGetsAFreeColourAndKeepsItUntilTheyPickAnother) {
    Arena arena;
    const Guest& ann = arena.join("Player");
    Guest& bob = arena.join("Player");
    const auto color_of = [&](const Guest& guest) {
        arena.run_for(200ms);
        return ann.client.lobby().color_of(guest.id());
    };
    EXPECT_EQ(color_of(ann), 0);
    EXPECT_EQ(color_of(bob), 1);
    bob.client.set_profile({.name = "Bob", .color = 0});
    EXPECT_EQ(color_of(bob), 1);
    bob.client.set_profile({.name = "Bob", .color = 5});
    EXPECT_EQ(color_of(bob), 5);
}

TEST(Joining, AChangedServerKeyStopsTheJoinBeforeThePasswordIsUsed) {
    Arena arena{{.variables = {{"sv_password", "sesame"}}}};
    const Guest& ann = arena.join("Ann", {.password = "wrong", .required_key = key_pair(7).public_key});
    arena.run_for(1s);
    EXPECT_EQ(ann.client.disconnect_reason().value().kind, DisconnectReason::Kind::changed_key);
    EXPECT_THAT(ann.ending(), HasSubstr(net::fingerprint(key_pair(0).public_key)));
    EXPECT_EQ(arena.log.count("wrong password"), 0);
    EXPECT_TRUE(arena.join("Bob", {.password = "sesame", .required_key = key_pair(0).public_key}).playing());
}

TEST(Leaving, AKickAShutdownAndATimeoutEachGiveTheirReason) {
    Arena arena{{.link = poor_link, .variables = {{"sv_bots", "1"}}}};
    const Guest& ann = arena.join("Ann Lee");
    Guest& bob = arena.join("Bob");
    const Guest& cyd = arena.join("Cyd");
    EXPECT_THAT(error_of(moderate(arena.server, {"kick", "Dee"})), HasSubstr("nobody"));
    EXPECT_THAT(error_of(moderate(arena.server, {"kick", "0"})), HasSubstr("bot"));
    EXPECT_TRUE(moderate(arena.server, {"kick", "ann lee", "bed time"}));
    bob.up.loss = bob.down.loss = 1;
    arena.run_for(16s);
    EXPECT_EQ(ann.ending(), "You were kicked: bed time");
    EXPECT_THAT(bob.ending(), HasSubstr("timed out"));
    EXPECT_EQ(cyd.client.lobby().players.size(), 2);
    arena.guests.back().down = {};
    arena.server.chat().announce("back in five");
    arena.server.shut_down("The host left.");
    arena.run_for(200ms);
    EXPECT_EQ(cyd.client.lobby().chat.back().text, "back in five");
    EXPECT_EQ(cyd.ending(), "The host left.");
}

}  // namespace
}  // namespace shrapnel::test
