// Bans, mutes, votes, remote commands, status queries, and the records that a server hands over.
#include <gmock/gmock.h>

#include "protocol/admin/little_endian.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using protocol::Vote;
using testing::ElementsAre;
using testing::HasSubstr;

std::string last_chat(const Guest& guest) {
    return guest.client.lobby().chat.back().text;
}

template <typename Kind>
auto gather(std::vector<Kind>& into) {
    return [&into](const server::ServerEvent& errand) {
        if (const auto* wanted = std::get_if<Kind>(&errand)) into.push_back(*wanted);
    };
}

TEST(Bans, AKeyIsKeptOutFromAnyAddressWithItsReasonUntilTheCalendarSaysSo) {
    Arena arena;
    const Guest& ann = arena.join("Ann", {.key = 7});
    arena.server.ban({key_pair(7).public_key, "Ann", "100%s rude", arena.date() + 5min});
    arena.run_for(1s);
    EXPECT_EQ(ann.ending(), "You are banned from this server for another 5 minutes: 100%s rude");
    EXPECT_THAT(arena.join("Not Ann", {.key = 7}).ending(), HasSubstr("banned"));
    EXPECT_TRUE(arena.join("Ann").playing());
    arena.run_for(5min);
    EXPECT_TRUE(arena.join("Ann", {.key = 7}).playing());
    EXPECT_EQ(arena.server.counters().turned_away[game::index_of(protocol::DisconnectCode::banned)], 1);
}

TEST(Bans, ARangeCoversItsAddressesAndNoOthers) {
    Arena arena;
    const Guest& inside = arena.join("In", {.address = address(71)});
    const Guest& outside = arena.join("Out", {.address = address(72)});
    const server::Ban ban{server::Range::around(address(66), 29)};
    EXPECT_EQ(ban.target_text(), "192.0.2.64/29");
    EXPECT_FALSE(ban.covers({}, {net::Family::v6, address(66).ip}));
    arena.server.ban(ban);
    arena.run_for(1s);
    EXPECT_EQ(inside.ending(), "You are banned from this server for ever.");
    EXPECT_TRUE(outside.playing());
    arena.server.bans().remove(ban);
    EXPECT_TRUE(arena.join("In", {.address = address(64)}).playing());
}

TEST(Mutes, OutlastARejoinAndStopChatVotesAndNewNames) {
    Arena arena{{.variables = {{"sv_motd", "Welcome; quit"}}}};
    const Guest& ann = arena.join("Ann");
    Guest& first = arena.join("Bob", {.key = 9});
    EXPECT_EQ(last_chat(first), "Welcome; quit");
    ASSERT_TRUE(arena.server.mute("bob", 1min));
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

class Votes : public testing::Test {
protected:
    Votes() {
        arena.server.offer_maps({"frost", "yard"});
        arena.on_errand = gather(voted);
    }

    void vote(Guest& guest, Vote::Kind kind, const std::string& subject = {}) {
        guest.client.send({Vote{kind, subject}});
        arena.run_for(1s);
    }

    Arena arena{{.link = good_link, .variables = {{"sv_bots", "4"}}}};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    Guest& cyd = arena.join("Cyd", {.key = 3});
    std::vector<server::VotedStage> voted;
};

TEST_F(Votes, NeedMoreThanHalfOfThoseWhoWereThereEachCountedOnce) {
    vote(ann, Vote::Kind::map, "FROST");
    vote(ann, Vote::Kind::yes);
    vote(arena.join("Late"), Vote::Kind::yes);
    EXPECT_EQ(cyd.client.lobby().vote.text, "change the map to frost");
    EXPECT_EQ(cyd.client.lobby().vote.yes, 1);
    vote(bob, Vote::Kind::mode, "tdm");
    EXPECT_EQ(last_chat(bob), "A vote is under way.");
    vote(bob, Vote::Kind::yes);
    ASSERT_EQ(voted.size(), 1);
    EXPECT_EQ(voted[0].map, "frost");
    EXPECT_EQ(cyd.client.lobby().vote.text, "");
}

TEST_F(Votes, FailInTimeAndTheCallerMustThenWait) {
    vote(ann, Vote::Kind::mode, "coop");
    arena.run_for(30s);
    EXPECT_EQ(last_chat(bob), "The vote to play coop failed");
    vote(ann, Vote::Kind::mode, "coop");
    EXPECT_THAT(last_chat(ann), HasSubstr("Wait 60 seconds"));
    vote(bob, Vote::Kind::map, "../../etc/passwd");
    EXPECT_EQ(last_chat(bob), "This server's maps are frost, yard.");
    EXPECT_TRUE(voted.empty());
}

TEST_F(Votes, KickForFiveMinutes) {
    vote(ann, Vote::Kind::kick, "Cyd");
    vote(bob, Vote::Kind::yes);
    EXPECT_THAT(cyd.ending(), HasSubstr("5 minutes: The players voted you out."));
    EXPECT_FALSE(arena.join("Cyd", {.key = 3}).playing());
}

TEST_F(Votes, NeverKickTheHost) {
    ASSERT_TRUE(arena.join("Host", {.address = net::Address::in_memory()}).playing());
    vote(ann, Vote::Kind::kick, "Host");
    EXPECT_EQ(last_chat(ann), "Host is the host");
    EXPECT_EQ(bob.client.lobby().vote.text, "");
}

TEST(Rcon, NeedsThePasswordAndSlowsGuessing) {
    Arena arena;
    std::vector<server::RemoteCommand> commands;
    arena.on_errand = gather(commands);
    Guest& ann = arena.join("Ann");
    const auto answers_to = [&](const std::string& password) {
        ann.client.rcon(password, "status");
        arena.run_for(400ms);
        return ann.client.take_answers();
    };
    EXPECT_THAT(answers_to(""), ElementsAre("this server has no rcon_password"));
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

TEST(Records, AddUpToWhatWasScoredThroughALeaveAReturnAndTheEndOfARound) {
    Arena arena{{.map = "pit", .variables = {{"sv_bots", "1"}, {"sv_frag_limit", "5"}}}};
    std::vector<server::PlayerRecord> records;
    std::vector<server::MatchRecord> matches;
    arena.on_errand = [&](const server::ServerEvent& errand) {
        gather(records)(errand);
        gather(matches)(errand);
    };
    Guest& first = arena.join("Ann", {.key = 5});
    arena.edit<game::Score>(first).frags = 3;
    first.client.end(first.now(), {});
    arena.run_for(1s);
    const Guest& ann = arena.join("Ann", {.key = 5});
    arena.run_for(2s);
    arena.edit<game::Score>(ann).frags += 2;
    arena.run_for(1s);
    arena.server.play_next(stage("frost"));
    arena.run_for(9s);
    EXPECT_EQ(ann.client.level()->name, "frost");
    arena.server.shut_down("");
    arena.run_for(1s);

    server::PlayerRecord sum;
    for (const server::PlayerRecord& record : records) {
        EXPECT_EQ(record.key, key_pair(5).public_key);
        sum = {{},
               {},
               sum.frags + record.frags,
               0,
               0,
               sum.matches + record.matches,
               sum.wins + record.wins,
               sum.seconds + record.seconds};
    }
    EXPECT_EQ((std::tuple{sum.frags, sum.matches, sum.wins, sum.seconds}), (std::tuple{5, 1, 1, 12}));
    ASSERT_EQ(matches.size(), 1);
    EXPECT_EQ(matches[0].winner, "Ann");
    EXPECT_EQ(matches[0].players.size(), 2);
}

class Queries : public testing::Test {
protected:
    net::Outbox ask(char kind, std::uint32_t challenge, std::uint8_t from = 50) {
        Bytes bytes{0xff, 0xff, 0xff, 0xff, static_cast<std::uint8_t>(kind)};
        if (kind == 'T') protocol::put_text(bytes, "Source Engine Query");
        protocol::put_number(bytes, challenge);
        arena.server.receive(arena.now(), {address(from), net::Packet{bytes}});
        return std::exchange(arena.server.outbox(), {});
    }
    std::uint32_t challenge() {
        return protocol::number_at(ask('U', UINT32_MAX).at(0).packet.view().subspan(5));
    }
    static std::string text_of(const net::Datagram& datagram) {
        return {datagram.packet.view().begin(), datagram.packet.view().end()};
    }

    Arena arena{{.map = "wastes",
                 .variables = {{"sv_name", "Friday"},
                               {"sv_password", "sesame"},
                               {"rcon_password", "sesame"},
                               {"sv_max_players", "1000"}}}};
};

TEST_F(Queries, GiveOnlyAChallengeToAnAddressThatHasNotReturnedItsOwn) {
    const std::uint32_t good = challenge();
    for (const char kind : {'T', 'U', 'V'}) {
        EXPECT_EQ(ask(kind, good + 1).at(0).packet.size(), 9);
        EXPECT_EQ(ask(kind, good, 51).at(0).packet.size(), 9);
        EXPECT_THAT(text_of(ask(kind, good).at(0)), testing::Not(HasSubstr("sesame")));
    }
    EXPECT_THAT(text_of(ask('T', good).at(0)), HasSubstr("Friday"));
    EXPECT_TRUE(arena.server.asleep());
    arena.run_for(61s);
    EXPECT_EQ(ask('T', good).at(0).packet.size(), 9);
}

TEST_F(Queries, AreLimitedInRate) {
    const std::uint32_t good = challenge();
    std::size_t answers = 0;
    for (int query = 0; query < 1000; ++query) answers += ask('V', good).size();
    EXPECT_EQ(answers, 20);
    EXPECT_EQ(arena.server.counters().queries_refused, 980);
}

TEST(Query, AThousandPlayersStayWithinTheProtocolsCountsAndSizes) {
    namespace a2s = protocol::a2s;
    const Bytes info = a2s::answer(a2s::Info{.players = 1000, .max_players = 4096, .bots = 3});
    EXPECT_THAT(ByteView{info}.last(8).first(3), ElementsAre(255, 255, 3));
    const std::vector<a2s::Player> players(1000, {std::string(protocol::max_name_bytes, 'x')});
    const Bytes whole = a2s::answer(std::span{players});
    EXPECT_EQ(whole[5], 16);
    EXPECT_EQ(whole.size(), 6 + 16 * (10 + protocol::max_name_bytes));
}

}  // namespace
}  // namespace shrapnel::test
