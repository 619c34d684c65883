// The program itself stands still, or its main thread is slow.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

TEST(Stall, OfTheHostsOwnProcessIsNobodysTimeout) {
    for (const auto& [map, mode] : {std::pair{"pit", "dm"}, std::pair{"pitch", "ball"}}) {
        for (const Duration length : {20s, 1200s}) {
            SCOPED_TRACE(fmt::format("{} for {} s", mode, seconds_in(length)));
            Arena arena{{.map = map, .variables = {{"sv_mode", mode}, {"sv_bots", "1"}}}};
            Guest& host = arena.join("Host");
            arena.run_for(5s);
            // What is in flight at the moment of the stall must not be what saves the connection.
            host.up.loss = host.down.loss = 1;
            arena.run_for(100ms);
            arena.stall(length);
            arena.run_for(100ms);
            host.up.loss = host.down.loss = 0;
            arena.run_for(2s);
            ASSERT_TRUE(host.playing()) << host.ending();

            host.hold({.move_y = 1});
            arena.run_for(500ms);
            EXPECT_EQ(arena.on_server<game::Usercmd>(host).controls.move_y, 1);
            EXPECT_FALSE(host.scene().interrupted);
        }
    }
}

// A page that was blocked gets the waiting snapshots one by one, oldest first, and updates after each.
TEST(Stall, OfAGuestWhoThenReadsOldSnapshotsLeavesItAbleToMove) {
    for (const auto& [map, mode] : {std::pair{"pit", "dm"}, std::pair{"pitch", "ball"}}) {
        for (Duration length = 250ms; length <= 5s; length += 250ms) {
            SCOPED_TRACE(fmt::format("{} for {} s", mode, seconds_in(length)));
            Arena arena{{.link = good_link, .map = map, .variables = {{"sv_mode", mode}, {"sv_bots", "1"}}}};
            Guest& guest = arena.join("Guest");
            arena.run_for(3s);
            // With no packet left to acknowledge, the round trip does not give the wait away.
            guest.up.loss = 1;
            arena.run_for(150ms);
            guest.up.loss = 0;
            guest.frozen = true;
            arena.run_for(length);
            while (const auto datagram = guest.from_server.receive(arena.now())) {
                guest.client.receive(arena.now(), *datagram);
                guest.client.update(arena.now());
            }
            guest.frozen = false;
            arena.run_for(2s);

            guest.hold({.move_y = 1});
            arena.run_for(500ms);
            EXPECT_EQ(arena.on_server<game::Usercmd>(guest).controls.move_y, 1);
        }
    }
}

TEST(Stall, DuringAJoinDoesNotEndIt) {
    for (const Duration after : {10ms, 50ms, 80ms, 120ms, 160ms}) {
        Arena arena{{.link = good_link, .variables = {{"sv_password", "open"}}}};
        const Guest& ann = arena.add("Ann", {.password = "open"});
        arena.run_for(after);
        arena.stall(20min);
        ASSERT_TRUE(arena.run_until([&] { return ann.playing(); }, 5s)) << ann.ending();
        EXPECT_GE(arena.world().tick, ann.snapshot_client()->confirmed());
    }
}

TEST(Stall, StillLetsAPlayerWhoHasGoneTimeOut) {
    Arena arena;
    arena.join("Ann").frozen = true;
    arena.stall(20s);
    arena.run_for(14s);
    EXPECT_EQ(arena.server.sessions().size(), 1);
    arena.run_for(2s);
    EXPECT_EQ(arena.server.sessions().size(), 0);
}

std::vector<std::string> maps_of_rounds(Arena& arena, int count) {
    std::vector<std::string> played;
    for (int round = 0; round < count; ++round) {
        const protocol::MatchId id = arena.server.match().id();
        played.push_back(arena.server.match().level()->name);
        arena.server.match().edit_state().world.round.over = true;
        arena.run_until([&] { return arena.server.match().id() != id; }, 2min);
    }
    return played;
}

ArenaOptions frost_loading_for(Duration time) {
    return {.map = "",
            .variables = {{"sv_rotation", "pit, frost, yard"}, {"sv_results_time", "1"}},
            .map_load_time = {{"frost", time}}};
}

TEST(SlowRotation, ASlowMapIsWaitedForAndNeverSkipped) {
    Arena arena{frost_loading_for(3s)};
    arena.join("Runner");
    EXPECT_THAT(maps_of_rounds(arena, 5), testing::ElementsAre("pit", "frost", "yard", "pit", "frost"));
}

TEST(SlowRotation, AfterAMinuteWithNoAnswerTheRoundIsRepeated) {
    Arena arena{frost_loading_for(1h)};
    arena.join("Runner");
    const protocol::MatchId first = arena.server.match().id();
    const Time start = arena.now();
    maps_of_rounds(arena, 1);
    EXPECT_NE(arena.server.match().id(), first);
    EXPECT_NEAR(seconds_in(arena.now() - start), 60, 1);
}

}  // namespace
}  // namespace shrapnel::test
