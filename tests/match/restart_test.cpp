// When a server sends its players off for a restart.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

class Restart : public testing::Test {
protected:
    using When = server::Restarting::When;

    Restart() { arena.on_event = gather(due); }

    Arena arena{{.variables = {{"sv_results_time", "5"}}}};
    Guest& ann = arena.join("Ann");
    std::vector<server::RestartDue> due;
};

TEST_F(Restart, NowTellsEveryVersionTheReason) {
    const Guest& old = arena.join("Old", {.protocol = 2});
    arena.server.restarting().schedule(When::now, "new\nmaps");
    arena.run_for(200ms);
    EXPECT_EQ(due.size(), 1);
    EXPECT_EQ(old.ending(), "The server is restarting: new maps.");
    EXPECT_EQ(ann.client.disconnect_reason().value().kind, client::DisconnectReason::Kind::server_restarting);
}

TEST_F(Restart, HappensOnceAndLeavesThoseWhoComeStraightBackToTheNextServer) {
    for (int typed = 0; typed < 2; ++typed) {
        arena.server.restarting().schedule(When::now, "");
        arena.run_for(200ms);
    }
    int answers = 0;
    arena.watch_down = [&](const net::Datagram&) { return ++answers > 0; };
    arena.add("Eager");
    arena.run_for(1s);
    EXPECT_EQ(answers, 0);
    EXPECT_EQ(due.size(), 1);
}

TEST_F(Restart, AfterTheRoundWaitsUntilItsResultsHaveBeenShown) {
    arena.server.restarting().schedule(When::round, "an upgrade");
    arena.run_for(30s);
    EXPECT_EQ(last_chat(ann), "The server restarts after this round: an upgrade.");
    const protocol::MatchId round = arena.server.match().id();
    arena.server.match().edit_state().world.round.over = true;
    arena.run_for(4s);
    EXPECT_TRUE(due.empty());
    arena.run_for(2s);
    EXPECT_EQ(due.size(), 1);
    EXPECT_EQ(arena.server.match().id(), round);
}

TEST_F(Restart, WhenEmptyWaitsThroughRoundsForTheLastPersonAndNotForBots) {
    arena.set("sv_bots", "2");
    arena.server.restarting().schedule(When::empty, "");
    arena.server.match().edit_state().world.round.over = true;
    arena.run_for(10s);
    EXPECT_TRUE(due.empty());
    ann.client.end(ann.now(), {});
    arena.run_for(1s);
    EXPECT_EQ(due.size(), 1);
}

TEST_F(Restart, CanBeCancelledOnce) {
    arena.server.restarting().schedule(When::round, "");
    EXPECT_TRUE(arena.server.restarting().cancel());
    EXPECT_FALSE(arena.server.restarting().cancel());
    arena.server.match().edit_state().world.round.over = true;
    arena.run_for(10s);
    EXPECT_TRUE(due.empty());
}

}  // namespace
}  // namespace shrapnel::test
