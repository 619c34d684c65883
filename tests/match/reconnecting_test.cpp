#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

// Ann has a score to lose, and nobody is left to change it.
class Reconnecting : public testing::Test {
protected:
    void SetUp() override {
        ann.roam(true);
        ASSERT_TRUE(arena.run_until([&] { return arena.on_server<game::Score>(ann).frags > 0; }, 5min));
        ann.roam(false);
        arena.set("sv_bots", "0");
        arena.run_for(4s);
        score = arena.on_server<game::Score>(ann);
    }

    // It hears snapshots and the server hears its usercmds.
    void expect_in_play(const Guest& guest) {
        ASSERT_TRUE(guest.playing()) << guest.ending();
        const client::PlayStats before = guest.client.stats();
        arena.run_for(5s);
        EXPECT_GE(guest.client.stats().snapshots - before.snapshots, 99);
        EXPECT_EQ(guest.client.stats().corrections, before.corrections);
    }

    Arena arena{{.link = {80ms}, .map = "pit", .variables = {{"sv_bots", "3"}}}};
    Guest& ann = arena.join("Ann", {.key = 1});
    game::Score score;
};

TEST_F(Reconnecting, ANewPortOrAddressKeepsSlotAndScore) {
    Guest& duplicate = arena.join("Bob", {.address = address(ann.address.ip[3], 6000)});
    for (const net::Address& moved : {address(ann.address.ip[3], 7000), address(77),
                                      net::Address{net::Family::v6, {0x20, 1, 0xd, 0xb8}, 1}}) {
        ann.address = moved;
        arena.run_for(500ms);
        EXPECT_EQ(arena.session(ann).connection().peer(), moved);
        expect_in_play(ann);
    }
    EXPECT_EQ(arena.on_server<game::Score>(ann), score);
    EXPECT_EQ(arena.session(duplicate).connection().peer(), duplicate.address);
}

TEST_F(Reconnecting, AnOutageOfTenSecondsHealsByItself) {
    ann.up.loss = ann.down.loss = 1;
    ann.client.say("still here");
    arena.run_for(10s);
    EXPECT_TRUE(ann.scene().interrupted);
    EXPECT_EQ(arena.on_server<game::Body>(ann).velocity, Vec2{});
    ann.up.loss = ann.down.loss = 0;
    arena.run_for(1s);
    EXPECT_FALSE(ann.scene().interrupted);
    expect_in_play(ann);
    EXPECT_THAT(ann.chat_from(ann), testing::ElementsAre("still here"));
}

TEST_F(Reconnecting, ACrashedPlayerWhoRestartsAtOnceTakesOverTheirSlot) {
    ann.frozen = true;
    const Guest& again = arena.join("Ann", {.key = 1});
    EXPECT_EQ(arena.on_server<game::Score>(again), score);
    EXPECT_EQ(again.client.lobby().players.size(), 1);
    EXPECT_EQ(again.client.lobby().players.at(again.id()).score, score);
    EXPECT_EQ(again.client.lobby().players.at(again.id()).info.name, "Ann");
}

TEST_F(Reconnecting, TheScoreWaitsForItsKeyAndNoOtherUntilTheRoundEnds) {
    ann.frozen = true;
    arena.run_for(118s);
    EXPECT_EQ(arena.on_server<game::Score>(arena.join("Ann", {.key = 2})), game::Score{});
    arena.run_for(5min);
    Guest& again = arena.join("Ann", {.key = 1});
    EXPECT_EQ(arena.on_server<game::Score>(again), score);

    again.client.end(arena.now(), {});
    arena.run_for(1s);
    arena.server.rounds().change_map(match_config("pit"));
    EXPECT_EQ(arena.on_server<game::Score>(arena.join("Ann", {.key = 1})), game::Score{});
}

TEST_F(Reconnecting, AnEmptyServerHoldsTheRoundForTwoMinutes) {
    const protocol::MatchId round = arena.server.match().id();
    ann.client.end(arena.now(), {});
    arena.run_for(118s);
    Guest& again = arena.join("Ann", {.key = 1});
    EXPECT_EQ(arena.server.match().id(), round);
    again.client.end(arena.now(), {});
    arena.run_for(122s);
    EXPECT_EQ(arena.on_server<game::Score>(arena.join("Ann", {.key = 1})), game::Score{});
    EXPECT_NE(arena.server.match().id(), round);
}

TEST_F(Reconnecting, APlayerGetsTheirSlotBackWhileNewcomersAreTurnedAway) {
    arena.join("Bob");
    arena.after_frame = [&] { arena.server.note_work({60ms}); };
    arena.run_for(5s);
    EXPECT_THAT(arena.join("Cy").ending(), testing::HasSubstr("overloaded"));
    ann.client.end(arena.now(), {});
    Guest& after_leaving = arena.join("Ann", {.key = 1});
    ASSERT_TRUE(after_leaving.playing()) << after_leaving.ending();

    arena.set("sv_max_players", "1");
    after_leaving.frozen = true;
    const Guest& after_a_crash = arena.join("Ann", {.key = 1});
    ASSERT_TRUE(after_a_crash.playing()) << after_a_crash.ending();
    EXPECT_EQ(arena.on_server<game::Score>(after_a_crash), score);
}

TEST_F(Reconnecting, APlayerWhoLeftIsLetBackIntoAnOverloadedServerInTheNextRoundToo) {
    arena.join("Bob");
    arena.after_frame = [&] { arena.server.note_work({60ms}); };
    ann.client.end(arena.now(), {});
    arena.run_for(5s);
    arena.server.rounds().change_map(match_config("yard"));
    EXPECT_FALSE(arena.join("Cy").playing());
    EXPECT_TRUE(arena.join("Ann", {.key = 1}).playing());
}

TEST_F(Reconnecting, ARefusedReturnLeavesTheOldSlotAlone) {
    arena.set("sv_max_per_ip", "1");
    arena.join("Bob", {.address = address(77)});
    ann.frozen = true;
    EXPECT_FALSE(arena.join("Ann", {.key = 1, .address = address(77, 6000)}).playing());
    ann.frozen = false;
    arena.run_for(1s);
    expect_in_play(ann);
}

TEST_F(Reconnecting, ASecondWindowWithTheSameKeyIsASecondPlayer) {
    const Guest& second = arena.join("Ann", {.key = 1});
    EXPECT_NE(second.id(), ann.id());
    EXPECT_EQ(arena.on_server<game::Score>(second), game::Score{});
    EXPECT_EQ(arena.on_server<game::Score>(ann), score);
    expect_in_play(ann);
}

// All that goes on then is the thread that keeps the connection alive, which has let go of the keys.
TEST_F(Reconnecting, AWindowThatBlocksForHalfAMinuteGetsNoBurstAfterward) {
    arena.set("sv_bots", "6");
    ann.before_update = nullptr;
    ann.client.controls().release();
    const std::uint64_t before = ann.client.stats().snapshots;
    arena.run_for(30s);
    EXPECT_NEAR(static_cast<double>(ann.client.stats().snapshots - before), 600, 1);
    EXPECT_GT(arena.server.counters().shots, 300);
    EXPECT_LT(ann.client.take_effects().size(), 50);
}

TEST_F(Reconnecting, AStalledServerGivesUpTheLostTimeAndPlayGoesOn) {
    const std::uint64_t frames = arena.server.counters().frames;
    int framed = 0;
    for (int call = 0; call < 100; ++call) framed += arena.server.update(arena.now() + 3s) ? 1 : 0;
    EXPECT_EQ(framed, 1);
    arena.run_for(6s);
    EXPECT_NEAR(static_cast<double>(arena.server.counters().frames - frames), 61, 1);
    expect_in_play(ann);
}

}  // namespace
}  // namespace shrapnel::test
