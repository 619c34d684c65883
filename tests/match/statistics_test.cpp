// The records that a server hands over for its database.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

TEST(Records, AddUpToWhatWasScoredThroughALeaveAReturnAndTheEndOfARound) {
    Arena arena{
        {.map = "pit", .variables = {{"sv_bots", "1"}, {"sv_frag_limit", "5"}, {"sv_results_time", "8"}}}};
    std::vector<server::PlayerRecord> records;
    std::vector<server::MatchRecord> matches;
    arena.on_event = [&](const server::ServerEvent& event) {
        gather(records)(event);
        gather(matches)(event);
    };
    Guest& first = arena.join("Ann", {.key = 5});
    arena.edit<game::Score>(first).frags = 3;
    first.client.end(first.now(), {});
    arena.run_for(1s);
    const Guest& ann = arena.join("Ann", {.key = 5});
    arena.run_for(2s);
    arena.edit<game::Score>(ann).frags += 2;
    arena.run_for(1s);
    arena.server.rounds().play_next(match_config("frost"));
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

class RoundResults : public testing::Test {
protected:
    RoundResults() { arena.on_event = gather(matches); }

    void leave(Guest& guest) {
        guest.client.end(guest.now(), {});
        arena.run_for(1s);
    }

    // Ends the round, and returns its rows as "NAME SCORE", with a mark on those who left.
    std::vector<std::string> finish_round() {
        game::World& world = arena.server.match().edit_state().world;
        world.round.ends = world.tick + 1;
        arena.run_for(1s);
        std::vector<std::string> rows;
        for (const auto& row : matches.at(rounds++).players)
            rows.push_back(fmt::format("{} {}{}", row.name, row.score.frags, row.left_early ? " left" : ""));
        return rows;
    }

    Arena arena{{.map = "pit", .variables = {{"sv_mode", "tdm"}}}};
    Guest& ann = arena.join("Ann", {.key = 1});
    Guest& bob = arena.join("Bob", {.key = 2});
    std::vector<server::MatchRecord> matches;
    std::size_t rounds = 0;
};

TEST_F(RoundResults, HoldTheTeamScoresAndALeaverOnlyInTheRoundThatTheyLeft) {
    arena.edit<game::Score>(ann).frags = 8;
    arena.edit<game::Score>(bob).frags = 2;
    arena.server.match().edit_state().world.round.progress.team_frags = {4, 6};
    leave(bob);
    EXPECT_THAT(finish_round(), testing::ElementsAre("Ann 8", "Bob 2 left"));
    EXPECT_EQ(matches[0].team_scores, (std::array{4, 6}));
    EXPECT_EQ(matches[0].winner, "blue");
    arena.run_for(17s);
    EXPECT_THAT(finish_round(), testing::ElementsAre("Ann 0"));
}

TEST_F(RoundResults, CountAPlayerWhoComesBackOnce) {
    arena.edit<game::Score>(ann).frags = 1;
    arena.edit<game::Score>(bob).frags = 2;
    leave(bob);
    leave(arena.join("Bobby", {.key = 2}));
    leave(ann);
    arena.join("Ann", {.key = 1});
    EXPECT_THAT(finish_round(), testing::ElementsAre("Ann 1", "Bobby 2 left"));
}

TEST_F(RoundResults, ForgetTheLeaversOfARoundThatWasAbandoned) {
    leave(bob);
    arena.server.rounds().change_map(match_config("frost"));
    arena.run_for(3s);
    EXPECT_THAT(finish_round(), testing::ElementsAre("Ann 0"));
    EXPECT_FALSE(matches[0].team_scores);
}

}  // namespace
}  // namespace shrapnel::test
