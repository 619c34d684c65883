// The countdown before a round, and pauses.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using client::PauseCause;

ArenaOptions counting_down(const std::string& mode = "dm") {
    return {.link = good_link, .map = "", .variables = {{"sv_countdown", "3"}, {"sv_mode", mode}}};
}

Point place_on_server(const Arena& arena, const Guest& guest) {
    return arena.server.match().netcode().position_of(guest.id());
}

// Whether the server moves the guest when they ask to go one way, or else the other.
bool can_walk(Arena& arena, Guest& guest) {
    const Point start = place_on_server(arena, guest);
    return std::ranges::any_of(std::array<std::int8_t, 2>{1, -1}, [&](std::int8_t way) {
        guest.hold({.move_x = way, .aim = {}});
        return arena.run_until([&] { return place_on_server(arena, guest) != start; }, 1s);
    });
}

TEST(Countdown, HoldsEverybodyStillWithoutCorrectionsOrLossOfTime) {
    ArenaOptions options = counting_down();
    options.variables["sv_time_limit"] = "1";
    Arena arena{options};
    Guest& ann = arena.join("Ann");
    const Point start = place_on_server(arena, ann);
    const Tick ends = ann.client.lobby().pause.ends;
    EXPECT_EQ(ann.client.lobby().pause.cause, PauseCause::new_round);
    EXPECT_EQ(ann.client.lobby().match.value().phase_ends, ends + ticks_in(1min));
    ann.hold({.move_x = 1, .aim = {}, .fire = true});
    arena.run_until([&] { return arena.world().tick >= ends; });
    EXPECT_EQ(place_on_server(arena, ann), start);
    EXPECT_EQ(arena.server.counters().shots, 0);
    EXPECT_TRUE(can_walk(arena, ann));
    EXPECT_EQ(ann.client.stats().corrections, 0);
}

TEST(Countdown, OpensEveryModeButBallWhichHasItsOwn) {
    for (const game::ModeId mode : game::all_modes) {
        Arena arena{counting_down(row_of(mode).name)};
        const Guest& ann = arena.join("Ann");
        EXPECT_EQ(arena.server.match().counts_down(), mode != game::ModeId::ball) << row_of(mode).name;
        EXPECT_EQ(ann.client.lobby().progress.flag_game.has_value(), mode == game::ModeId::ctf);
    }
}

TEST(Countdown, IsLeftOutBetweenTheLevelsOfACampaign) {
    Arena arena{counting_down("campaign")};
    arena.join("Ann");
    arena.run_for(3200ms);
    arena.server.match().edit_state().world.round.progress.run.value().stage = game::Run::Stage::finished;
    arena.run_for(100ms);
    EXPECT_EQ(arena.world().round.progress.run.value().level, 1);
    EXPECT_FALSE(arena.server.match().counts_down());
}

TEST(Countdown, DoesNotKeepTheTeamsFromBeingEvenedOut) {
    Arena arena{counting_down("tdm")};
    const Guest& ann = arena.join("Ann");
    const Guest& bob = arena.join("Bob");
    server::Roster& roster = arena.server.match().roster();
    roster.at(bob.id()).team = roster.at(ann.id()).team;
    arena.server.rounds().change_map(arena.server.match().config());
    arena.run_for(200ms);
    EXPECT_NE(roster.at(ann.id()).team, roster.at(bob.id()).team);
}

class PauseInEachModel : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Netcode, PauseInEachModel, testing::Values("dm", "ball"),
                         [](const auto& mode) { return mode.param; });

TEST_P(PauseInEachModel, StopsTheTicksAndPlayGoesOnAfterACountAsIfNothingHadHappened) {
    Arena arena{counting_down(GetParam())};
    Guest& ann = arena.join("Ann");
    arena.join("Bob");
    arena.run_for(4s + 20ms);
    ASSERT_TRUE(arena.server.pausing().pause());
    EXPECT_FALSE(arena.server.pausing().pause());
    arena.run_for(200ms);
    const Tick paused_at = arena.world().tick;
    const Tick shown = ann.scene().tick;
    arena.run_for(12s);
    EXPECT_EQ(ann.client.lobby().pause.cause, PauseCause::command);
    EXPECT_EQ(ann.scene().tick, shown);
    EXPECT_FALSE(ann.scene().interrupted);

    ASSERT_TRUE(arena.server.pausing().unpause());
    arena.run_for(1500ms);
    EXPECT_EQ(ann.client.lobby().pause.seconds_left, 2);
    EXPECT_EQ(arena.world().tick, paused_at);
    arena.run_for(1600ms);
    EXPECT_TRUE(can_walk(arena, ann));
    arena.run_for(1s);
    EXPECT_EQ(ann.client.stats().unexplained_corrections, 0);
    EXPECT_EQ(ann.client.stats().desyncs, 0);
    EXPECT_LT(ann.client.stats().longest_snapshot_gap, 150ms);
}

// After ten minutes, the low bits of a tick that payloads carry are ambiguous. Both models restore them
// alike.
TEST_P(PauseInEachModel, IsSurvivedHoweverLongByOldClientsAndThoseWhoJoinMeanwhile) {
    Arena arena{counting_down(GetParam())};
    Guest& old = arena.join("Old", {.protocol = 2, .headless = true});
    arena.run_for(4s);
    ASSERT_TRUE(arena.server.pausing().pause());
    Guest& late = arena.add("Late", {.protocol = 2, .headless = true});
    arena.run_for(std::string_view{GetParam()} == "dm" ? 10min : 30s);
    EXPECT_THAT(last_chat(late), testing::HasSubstr("pause"));
    ASSERT_TRUE(arena.server.pausing().unpause());
    arena.run_for(7s);
    for (Guest* guest : {&old, &late}) {
        ASSERT_TRUE(guest->playing()) << guest->ending();
        EXPECT_LT(std::abs(guest->scene().tick - arena.world().tick), 20);
        EXPECT_TRUE(can_walk(arena, *guest));
    }
}

TEST(Pause, EndsWithANewRoundOrWhenTheLastPersonLeaves) {
    Arena arena;
    Guest& ann = arena.join("Ann");
    ASSERT_TRUE(arena.server.pausing().pause());
    arena.server.rounds().change_map(match_config("frost"));
    EXPECT_FALSE(arena.server.pausing().unpause());
    ASSERT_TRUE(arena.server.pausing().pause());
    ann.client.end(ann.now(), {});
    arena.run_for(1s);
    EXPECT_TRUE(arena.join("Bob").playing());
}

TEST(Pause, TheMenuPausesOnlyAHostWhoIsAlone) {
    Arena arena{{.variables = {{"sv_bots", "2"}}, .host_address = address(200)}};
    arena.server.pausing().set_host_in_menu(true);
    const Guest& ann = arena.join("Ann", {.address = address(200)});
    const auto ticks_pass = [&] {
        const Tick before = arena.world().tick;
        arena.run_for(300ms);
        return arena.world().tick > before;
    };
    EXPECT_FALSE(ticks_pass());
    EXPECT_EQ(ann.client.lobby().pause.cause, PauseCause::menu);
    Guest& bob = arena.join("Bob");
    EXPECT_TRUE(ticks_pass());
    bob.client.end(bob.now(), {});
    arena.run_for(300ms);
    EXPECT_FALSE(ticks_pass());
    arena.server.pausing().set_host_in_menu(false);
    EXPECT_TRUE(ticks_pass());
}

}  // namespace
}  // namespace shrapnel::test
