#include <gtest/gtest.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using protocol::Phase;

Phase phase_of(const Guest& guest) {
    return guest.client.lobby().match.value().phase;
}

class OnEveryMap : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Rounds, OnEveryMap, testing::Values("yard", "pit", "frost", "reactor", "generated"));

TEST_P(OnEveryMap, ABotMatchEndsWithAWinnerAndTheNextRoundFollows) {
    Arena arena{
        {.link = poor_link, .map = GetParam(), .variables = {{"sv_bots", "4"}, {"sv_frag_limit", "10"}}}};
    const Guest& ann = arena.join("Ann");
    ASSERT_TRUE(arena.run_until([&] { return phase_of(ann) == Phase::results; }, 5min));
    const client::LobbyState& lobby = ann.client.lobby();
    EXPECT_EQ(lobby.winner.value().id, lobby.ranking().front()->info.id);
    EXPECT_EQ(lobby.ranking().front()->score.frags, 10);
    EXPECT_EQ(arena.log.count(lobby.winner.value().name + " wins"), 1);

    const Time ended = arena.now();
    ASSERT_TRUE(arena.run_until([&] { return phase_of(ann) == Phase::playing && ann.playing(); }));
    EXPECT_NEAR(seconds_in(arena.now() - ended), 15, 0.7);
    EXPECT_EQ(lobby.ranking().front()->score, game::Score{});
}

TEST(Rounds, TheClockStartsWithTheFirstPlayerAndEndsTheRound) {
    Arena arena{{.variables = {{"sv_time_limit", "1"}, {"sv_bots", "2"}}}};
    arena.run_for(50s);
    arena.set("sv_bots", "0");
    const Guest& ann = arena.join("Ann");
    arena.join("Bob");
    arena.run_for(58s);
    EXPECT_EQ(phase_of(ann), Phase::playing);
    arena.run_for(3s);
    EXPECT_EQ(phase_of(ann), Phase::results);
    EXPECT_FALSE(ann.client.lobby().winner);
}

TEST(Rounds, TheHostTakesEveryoneFromTheRoomToAMatchAndBack) {
    Arena arena{{.link = poor_link, .phase = Phase::room}};
    Guest& ann = arena.join("Ann");
    const Guest& bob = arena.join("Bob");
    ann.client.set_ready(true);
    arena.run_for(2s);
    EXPECT_TRUE(bob.client.lobby().players.at(ann.id()).info.ready);
    EXPECT_FALSE(ann.playing());

    arena.server.rounds().begin(Phase::playing, match_config("yard"));
    arena.run_for(2s);
    EXPECT_TRUE(ann.playing() && bob.playing());

    arena.server.rounds().begin(Phase::room, match_config("pit"));
    arena.set("sv_bots", "2");
    arena.set("sv_frag_limit", "7");
    arena.run_for(30s);
    EXPECT_EQ(phase_of(bob), Phase::room);
    EXPECT_EQ(bob.client.lobby().match.value().frag_limit, 7);
    EXPECT_FALSE(bob.client.lobby().players.at(ann.id()).info.ready);

    arena.server.rounds().begin(Phase::playing, match_config("pit"));
    arena.run_for(2s);
    EXPECT_EQ(bob.client.level()->name, "pit");
    EXPECT_EQ(bob.scene().others.size(), 3);
}

// More changes than the match number has values.
TEST(Rounds, QuickMapChangesLeaveEveryoneOnTheLastMap) {
    Arena arena{{.link = {100ms, 30ms, 0.1}, .variables = {{"sv_bots", "2"}}}};
    Rng rng{5};
    for (int change = 0; change < 300; ++change) {
        if (change % 60 == 0) arena.add("Guest").roam(true);
        arena.server.rounds().begin(Phase::playing, match_config(change % 2 == 0 ? "yard" : "pit"));
        arena.run_for(rng.between(0, 400) * 1ms);
    }
    arena.run_for(3s);
    for (const Guest& guest : arena.guests) {
        ASSERT_TRUE(guest.playing()) << guest.ending();
        EXPECT_EQ(guest.client.level()->name, "pit");
        EXPECT_EQ(guest.scene().others.size(), 6);
    }
}

TEST(Rounds, TheSameSeedGivesTheSameMatch) {
    const auto play = [](std::uint64_t seed) {
        Arena arena{{.link = awful_link, .seed = seed, .variables = {{"sv_bots", "3"}}}};
        Guest& ann = arena.join("Ann");
        ann.roam(true);
        arena.run_for(30s);
        return std::tuple{arena.on_server<game::Body>(ann), arena.server.counters().shots,
                          ann.client.link().bytes_in};
    };
    EXPECT_EQ(play(3), play(3));
    EXPECT_NE(play(3), play(4));
}

}  // namespace
}  // namespace shrapnel::test
