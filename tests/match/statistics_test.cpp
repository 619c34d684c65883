// The records that a server hands over for its database.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

TEST(Records, AddUpToWhatWasScoredThroughALeaveAReturnAndTheEndOfARound) {
    Arena arena{{.map = "pit", .variables = {{"sv_bots", "1"}, {"sv_frag_limit", "5"}}}};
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

}  // namespace
}  // namespace shrapnel::test
