#include <gtest/gtest.h>

#include "client/input_latch.hpp"
#include "client/joining/known_servers.hpp"
#include "client/snapshot/snapshot_buffer.hpp"

namespace shrapnel::client {
namespace {

constexpr game::ActorId bob{3};

protocol::Snapshot snapshot_with(std::int32_t baseline_age, Point move) {
    return {.actors = {{{bob, baseline_age}, move, {}, protocol::Vitals{31}}}};
}

TEST(InputLatch, ATapBetweenTwoTicksCountsForOne) {
    InputLatch latch;
    latch.set({.move_x = -1});
    latch.set({});
    EXPECT_EQ(latch.take().move_x, -1);
    EXPECT_EQ(latch.take().move_x, 0);
}

TEST(InputLatch, ReleasingMakesTheVeryNextUsercmdNeutral) {
    InputLatch latch;
    latch.set({1, 1, Angle{9}, true});
    latch.release();
    EXPECT_EQ(latch.take(), game::Controls{.aim = Angle{9}});
}

TEST(SnapshotBuffer, LeftOutAndGoneAreDifferent) {
    SnapshotBuffer snapshots;
    ASSERT_TRUE(snapshots.apply(Tick{3}, snapshot_with(0, {100, 0})));
    ASSERT_TRUE(snapshots.apply(Tick{6}, {.players_left_out = 1}));
    ASSERT_TRUE(snapshots.apply(Tick{9}, snapshot_with(2, {10, 0})));
    ASSERT_TRUE(snapshots.apply(Tick{12}, {.gone = {bob}}));
    EXPECT_EQ(snapshots.at(bob, Tick{6}).value().position, (Point{105, 0}));
    EXPECT_FALSE(snapshots.at(bob, Tick{12}));
}

TEST(SnapshotBuffer, ALateSnapshotFillsItsGapOnce) {
    SnapshotBuffer snapshots;
    snapshots.apply(Tick{3}, snapshot_with(0, {100, 0}));
    snapshots.apply(Tick{9}, snapshot_with(2, {10, 0}));
    EXPECT_EQ(snapshots.view_at(100), (game::ViewTime{Tick{3}, 2, 52}));
    EXPECT_TRUE(snapshots.apply(Tick{6}, snapshot_with(1, {1, 0})));
    EXPECT_FALSE(snapshots.apply(Tick{6}, snapshot_with(1, {1, 0})));
    EXPECT_EQ(snapshots.view_at(100), (game::ViewTime{Tick{6}, 1, 4}));
    EXPECT_EQ(snapshots.acks(), (protocol::SnapshotAcks{9, 0b11}));
}

TEST(KnownServers, FormatOneIsReadAndWrittenAgainUnchanged) {
    const std::string text = "shrapnel servers 1\n[::1]:5 " + std::string(64, 'a') + " Zoë's game\n";
    KnownServers known = KnownServers::parse(text).value();
    EXPECT_EQ(known.text(), text);
    EXPECT_EQ(known.key_of({"::1", 5}).value()[0], 0xaa);
    EXPECT_FALSE(known.key_of({"::1", 6}));

    known.remember({{"b"}, {}, ""});
    known.remember({{"::1", 5}, {1}, ""});
    ASSERT_EQ(KnownServers::parse(known.text()).value().recent_first().size(), 2);
    EXPECT_EQ(known.recent_first()[0].key[0], 1);
    EXPECT_EQ(KnownServers::parse(text + "junk").error(), "line 3 is not an address and a key");
}

}  // namespace
}  // namespace shrapnel::client
