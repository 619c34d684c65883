// Bans, mutes, remote commands, and the host's exemption from them.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using protocol::Vote;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Bans, AKeyIsKeptOutFromAnyAddressWithItsReasonUntilTheCalendarSaysSo) {
    Arena arena;
    const Guest& ann = arena.join("Ann", {.key = 7});
    arena.server.moderation().ban({key_pair(7).public_key, "Ann", "100%s rude", arena.date() + 5min});
    arena.run_for(1s);
    EXPECT_EQ(ann.ending(), "You are banned from this server for another 5 minutes: 100%s rude");
    EXPECT_THAT(arena.join("Not Ann", {.key = 7}).ending(), HasSubstr("banned"));
    EXPECT_TRUE(arena.join("Ann").playing());
    arena.run_for(5min);
    EXPECT_TRUE(arena.join("Ann", {.key = 7}).playing());
    EXPECT_EQ(arena.server.counters().joins_refused[game::index_of(protocol::DisconnectCode::banned)], 1);
}

TEST(Bans, ARangeCoversItsAddressesAndNoOthers) {
    Arena arena;
    const Guest& inside = arena.join("In", {.address = address(71)});
    const Guest& outside = arena.join("Out", {.address = address(72)});
    const server::Ban ban{server::Range::around(address(66), 29)};
    EXPECT_EQ(ban.target_text(), "192.0.2.64/29");
    EXPECT_FALSE(ban.covers({}, {net::Family::v6, address(66).ip}));
    arena.server.moderation().ban(ban);
    arena.run_for(1s);
    EXPECT_EQ(inside.ending(), "You are banned from this server for ever.");
    EXPECT_TRUE(outside.playing());
    arena.server.moderation().unban(ban);
    EXPECT_TRUE(arena.join("In", {.address = address(64)}).playing());
}

TEST(Bans, AreFoundAmongFortyThousandAndTheLongestCounts) {
    const auto range_of = [](int number, int bits) {
        const net::Address first{
            net::Family::v4,
            {10, 0, static_cast<std::uint8_t>(number >> 8), static_cast<std::uint8_t>(number)}};
        return server::Range::around(first, bits);
    };
    const server::Date today{1000s};
    server::BanList bans;
    for (int number = 40'000; number > 0; --number)
        bans.add({.target = range_of(number, 32), .ends = today + 1h});
    bans.add({.target = range_of(0, 24), .reason = "range"});
    bans.add({.target = range_of(40'000, 32), .reason = "renewed", .ends = today + 2h});

    EXPECT_EQ(bans.find({}, range_of(7, 32).first, today)->reason, "range");
    EXPECT_TRUE(bans.find({}, range_of(300, 32).first, today));
    EXPECT_FALSE(bans.find({}, range_of(300, 32).first, today + 1h));
    EXPECT_FALSE(bans.find({}, range_of(40'001, 32).first, today));
    EXPECT_EQ(bans.in_force(today).front().target_text(), "10.0.156.63");
    bans.remove_expired(today + 1h);
    EXPECT_EQ(bans.size(), 2);
    EXPECT_EQ(bans.in_force(today + 1h).back().reason, "renewed");
}

TEST(Bans, ThatHaveExpiredAreForgotten) {
    Arena arena;
    server::Moderation& moderation = arena.server.moderation();
    moderation.ban({.target = key_pair(1).public_key, .ends = arena.date() + 1min});
    arena.run_for(1min);
    moderation.ban({.target = key_pair(2).public_key});
    EXPECT_EQ(moderation.bans().size(), 1);
}

TEST(Moderation, NamesEveryoneWhomItHits) {
    Arena arena;
    arena.join("Ann", {.key = 1, .address = address(64)});
    arena.join("Ann", {.key = 1, .address = address(65)});
    arena.join("0", {.key = 2, .address = address(9)});
    server::Moderation& moderation = arena.server.moderation();
    EXPECT_EQ(moderate(arena.server, {"mute", "0", "1"}), "muted Ann (player 0) and Ann (2) (player 1)");
    EXPECT_EQ(moderate(arena.server, {"kick", "_0"}), "kicked _0 (player 2)");
    EXPECT_THAT(moderation.ban({server::Range::around(address(64), 29)}),
                ElementsAre("Ann (player 0)", "Ann (2) (player 1)"));
}

TEST(Mutes, OutlastARejoinAndStopChatVotesAndNewNames) {
    Arena arena{{.variables = {{"sv_motd", "Welcome; quit"}}}};
    const Guest& ann = arena.join("Ann");
    Guest& first = arena.join("Bob", {.key = 9});
    EXPECT_EQ(last_chat(first), "Welcome; quit");
    ASSERT_TRUE(moderate(arena.server, {"mute", "bob", "1"}));
    first.client.end(first.now(), {});
    Guest& bob = arena.join("Bob", {.key = 9});
    bob.client.say("one");
    bob.client.set_profile({"Rude"});
    bob.client.send({Vote{Vote::Kind::mode, "tdm"}});
    arena.run_for(1s);
    EXPECT_EQ(last_chat(bob), "You are muted.");
    EXPECT_EQ(ann.client.lobby().find(bob.id())->info.name, "Bob");
    EXPECT_EQ(ann.client.lobby().vote.text, "");
    arena.run_for(1min);
    bob.client.say("two");
    arena.run_for(1s);
    EXPECT_THAT(ann.chat_from(bob), ElementsAre("two"));
}

TEST(Host, NeedsNoPasswordNoFreePlaceAndIsNeverBanned) {
    Arena arena{{.variables = {{"sv_password", "sesame"}, {"sv_max_players", "1"}},
                 .host_address = net::Address::in_memory()}};
    ASSERT_TRUE(arena.join("Ann", {.password = "sesame"}).playing());
    arena.server.moderation().ban({key_pair(4).public_key});
    const Guest& host = arena.join("Host", {.key = 4, .address = net::Address::in_memory()});
    ASSERT_TRUE(host.playing());
    EXPECT_EQ(arena.session(host).player().role, protocol::PlayerRole::host);
    arena.server.moderation().ban({key_pair(4).public_key});
    arena.run_for(1s);
    EXPECT_TRUE(host.playing());
}

TEST(Host, IsARightThatIsGrantedAndNeverFollowsFromTheTransport) {
    Arena arena{{.variables = {{"sv_password", "sesame"}}}};
    EXPECT_FALSE(arena.join("Ann", {.address = net::Address::in_memory()}).playing());
    const Guest& bob = arena.join("Bob", {.password = "sesame", .address = net::Address::in_memory()});
    ASSERT_TRUE(bob.playing());
    EXPECT_EQ(arena.session(bob).player().role, protocol::PlayerRole::guest);
    EXPECT_TRUE(moderate(arena.server, {"kick", "Bob"}));
}

TEST(Rcon, TakesAnAccentInEitherForm) {
    Arena arena;
    std::vector<server::RemoteCommand> commands;
    arena.on_event = gather(commands);
    Guest& ann = arena.join("Ann");
    const std::array forms{"caf\u00e9", "cafe\u0301"};
    for (const char* set : forms) {
        arena.set("rcon_password", set);
        for (const char* typed : forms) ann.client.rcon(typed, "status");
        arena.run_for(1s);
    }
    EXPECT_EQ(commands.size(), 4);
}

TEST(Rcon, NeedsThePasswordAndSlowsGuessing) {
    Arena arena;
    std::vector<server::RemoteCommand> commands;
    arena.on_event = gather(commands);
    Guest& ann = arena.join("Ann");
    const auto answers_to = [&](const std::string& password) {
        ann.client.rcon(password, "status");
        arena.run_for(400ms);
        return ann.client.take_answers();
    };
    EXPECT_THAT(answers_to(""), ElementsAre(HasSubstr("set rcon_password first")));
    EXPECT_THAT(answers_to("sesame"), ElementsAre("this server has no rcon_password"));
    arena.set("rcon_password", "sesame");
    EXPECT_THAT(answers_to("sesamf"), ElementsAre("wrong rcon_password"));
    EXPECT_THAT(answers_to("sesame"), ElementsAre(HasSubstr("wait")));
    EXPECT_TRUE(commands.empty());
    arena.run_for(1s);
    answers_to("sesame");
    ASSERT_EQ(commands.size(), 1);
    EXPECT_EQ(commands[0].line, "status");
    arena.server.answer(commands[0].from, "one\n\x1b[2Jtwo\n");
    arena.run_for(1s);
    EXPECT_THAT(ann.client.take_answers(), ElementsAre("one", " [2Jtwo"));
    EXPECT_EQ(arena.log.count("sesam"), 0);
}

}  // namespace
}  // namespace shrapnel::test
