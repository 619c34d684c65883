#include <gtest/gtest.h>

#include <cmath>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

float distance(Vec2f a, Vec2f b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

class AtAnyPing : public testing::TestWithParam<int> {
protected:
    Arena arena{{.link = {GetParam() * 1ms}, .map = "pit"}};
};

INSTANTIATE_TEST_SUITE_P(Prediction, AtAnyPing, testing::Values(0, 200, 400));

TEST_P(AtAnyPing, AnUndisturbedPlayerIsNeverCorrected) {
    Guest& ann = arena.join("Ann");
    ann.roam(true);
    std::int64_t walked = 0;
    arena.after_frame = [&] {
        walked += length(arena.on_server<game::Body>(ann).velocity).round() * std::int64_t{ticks_per_frame};
    };
    arena.run_for(60s);
    EXPECT_GT(walked, 5000);
    EXPECT_GT(arena.server.counters().shots, 230);
    EXPECT_NEAR(static_cast<double>(ann.client.stats().snapshots), 1200, 2);
    EXPECT_EQ(ann.client.stats().corrections, 0);
}

TEST_P(AtAnyPing, AKeyPressMovesThePlayerAndAClickFiresOnTheNextTick) {
    Guest& ann = arena.join("Ann");
    arena.run_for(1s);
    ann.client.take_effects();
    const client::Predictor& predictor = ann.snapshot_client()->predictor();
    const Tick before = predictor.predicted();
    const Vec2 start = predictor.own().body.position;

    ann.hold({.move_x = 1, .fire = true});
    ASSERT_TRUE(arena.run_until([&] { return predictor.predicted() > before; }, 18ms));
    EXPECT_EQ(predictor.predicted(), before + 1);
    EXPECT_GT(predictor.own().body.position.x, start.x);
    EXPECT_EQ(ann.client.take_effects().at(0).type, client::Effect::Type::shot);
    EXPECT_EQ(arena.on_server<game::Body>(ann).position, start);
}

TEST(Prediction, AClickBetweenTwoTicksFiresOnceWithItsOwnAim) {
    Arena arena{{.link = {100ms}}};
    Guest& ann = arena.join("Ann");
    arena.run_for(1s);
    std::vector<Angle> shots;
    arena.after_frame = [&] {
        for (const auto& fired : arena.world().events.since<game::Fired>({}))
            shots.push_back(fired.event.attack.direction);
    };
    ann.hold({.aim = Angle{777}, .fire = true});
    ann.hold({.aim = Angle{2000}});
    arena.run_for(1s);
    EXPECT_EQ(shots, std::vector{Angle{777}});
}

TEST(Prediction, ACorrectionGlidesAndEndsWhereTheServerHasThePlayer) {
    Arena arena{{.link = {100ms}, .map = "pit"}};
    Guest& ann = arena.join("Ann");
    arena.run_for(3s);
    const Vec2f start = ann.scene().own.position;
    Vec2f shown = start;
    float farthest = 0;
    float largest_step = 0;
    ann.after_update = [&] {
        largest_step = std::max(
            largest_step, distance(std::exchange(shown, ann.scene().own.position), ann.scene().own.position));
        farthest = std::max(farthest, distance(start, shown));
    };
    // The server never hears of this run.
    ann.up.loss = 1;
    ann.hold({.move_x = static_cast<std::int8_t>(start.x < 320 ? 1 : -1)});
    arena.run_for(300ms);
    ann.hold({});
    arena.run_for(1500ms);

    EXPECT_GT(ann.client.stats().unexplained_corrections, 0);
    EXPECT_GT(farthest, 15);
    EXPECT_LT(largest_step, 2);
    EXPECT_LT(distance(shown, start), 0.01);
}

TEST(Prediction, ReplaysNeverRepeatAShotsEffect) {
    Arena arena{{.link = awful_link, .map = "pit"}};
    Guest& ann = arena.join("Ann");
    ann.roam(true);
    int effects = 0;
    ann.after_update = [&] {
        effects += static_cast<int>(
            std::ranges::count(ann.client.take_effects(), client::Effect::Type::shot, &client::Effect::type));
    };
    arena.run_for(120s);
    EXPECT_GT(ann.client.stats().corrections, 0);
    EXPECT_NEAR(effects, 120'000.0 / arena.server.match().rules().tuning.of(game::Weapon::pistol).interval_ms,
                5);
}

TEST(Prediction, DeathsAndRespawnsExplainTheirCorrections) {
    Arena arena{{.link = {120ms}, .map = "pit", .variables = {{"sv_bots", "5"}}}};
    Guest& ann = arena.join("Ann");
    ann.roam(false);
    arena.run_for(60s);
    EXPECT_GT(arena.on_server<game::Score>(ann).deaths, 2);
    EXPECT_GT(ann.client.stats().corrections, 2);
    EXPECT_EQ(ann.client.stats().unexplained_corrections, 0);
}

TEST(Prediction, RollsSwapsAndDoorsCauseNoCorrection) {
    Arena arena{{.link = {200ms}, .map = "frost"}};
    Guest& ann = arena.join("Ann");
    arena.edit<game::Arsenal>(ann).spare = game::Gun{game::Weapon::blade};
    std::map<client::Effect::Type, int> seen;
    ann.after_update = [&] {
        for (const client::Effect& effect : ann.client.take_effects()) ++seen[effect.type];
    };
    Rng rng{1};
    for (int turn = 0; turn < 400; ++turn) {
        ann.hold({static_cast<std::int8_t>(rng.between(-1, 1)),
                  static_cast<std::int8_t>(rng.between(-1, 1)),
                  {},
                  false,
                  {true, true}});
        arena.run_for(450ms);
    }
    EXPECT_GT(seen[client::Effect::Type::roll], 100);
    EXPECT_GT(seen[client::Effect::Type::door], 0);
    EXPECT_EQ(ann.client.stats().corrections, 0);
}

TEST(Prediction, EveryWeaponsHitsAreConfirmed) {
    for (const game::Weapon weapon : game::arena_weapons) {
        SCOPED_TRACE(row_of(weapon).name);
        Arena arena{{.link = {150ms}, .map = "pit", .tune = [&](game::Tuning& tuning) {
                         auto& harmless = tuning.weapons[index_of(weapon)];
                         harmless.damage = harmless.knockback = 0;
                     }}};
        Guest& ann = arena.join("Ann");
        ann.roam(true);
        for (const char* name : {"Bob", "Cyd", "Dee"}) arena.join(name).roam(false);
        arena.edit<game::Arsenal>(ann).held = {weapon, 999};
        arena.run_for(3s);
        const client::PlayStats before = ann.client.stats();
        arena.run_for(90s);
        const std::uint64_t shown = ann.client.stats().screen_hits - before.screen_hits;
        EXPECT_GT(shown, 5);
        EXPECT_EQ(ann.client.stats().confirmed_hits - before.confirmed_hits, shown);
    }
}

TEST(Interpolation, OthersMoveSmoothlyOnAPoorLink) {
    Arena arena{{.link = poor_link, .map = "pit"}};
    Guest& ann = arena.join("Ann");
    arena.join("Bob").roam(false);
    arena.run_for(5s);
    Vec2f shown = ann.scene().others.at(0).position;
    int pictures = 0;
    int jumps = 0;
    ann.after_update = [&] {
        ++pictures;
        // A runner covers 0.72 pixels between two updates.
        jumps += distance(std::exchange(shown, ann.scene().others.at(0).position),
                          ann.scene().others.at(0).position) > 2
                     ? 1
                     : 0;
    };
    arena.run_for(60s);
    EXPECT_LT(jumps, pictures / 1000);
}

TEST(Interpolation, WithoutSnapshotsItExtrapolatesBrieflyThenStopsAndSaysSo) {
    Arena arena{{.map = "pit"}};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    arena.run_for(2s);
    bob.hold({.move_x = static_cast<std::int8_t>(bob.scene().own.position.x < 320 ? 1 : -1)});
    arena.run_for(300ms);
    ann.down.loss = 1;
    arena.run_for(10ms);
    const Vec2f last_told = Vec2f::of(ann.snapshot_client()
                                          ->snapshots()
                                          .told(bob.id(), ann.snapshot_client()->confirmed())
                                          .value()
                                          .position);
    arena.run_for(300ms);
    EXPECT_NEAR(distance(ann.scene().others.at(0).position, last_told), 18, 1);
    EXPECT_FALSE(ann.scene().interrupted);
    arena.run_for(300ms);
    EXPECT_NEAR(distance(ann.scene().others.at(0).position, last_told), 18, 1);
    EXPECT_TRUE(ann.scene().interrupted);
}

TEST(TimeSync, LeadAndInterpolationGrowWithABadLinkAndShrinkAgain) {
    Arena arena{{.link = good_link}};
    Guest& ann = arena.join("Ann");
    const client::TimeSync& clock = ann.snapshot_client()->time_sync();
    arena.run_for(10s);
    EXPECT_LT(clock.lead(), 20ms);
    EXPECT_LT(clock.interpolation_delay(), 65ms);
    ann.up = ann.down = awful_link;
    arena.run_for(10s);
    EXPECT_GT(clock.lead(), 55ms);
    EXPECT_GT(clock.interpolation_delay(), 130ms);
    ann.up = ann.down = good_link;
    arena.run_for(40s);
    EXPECT_LT(clock.lead(), 20ms);
    EXPECT_LT(clock.interpolation_delay(), 70ms);
}

class WithADriftingClock : public testing::TestWithParam<double> {};
INSTANTIATE_TEST_SUITE_P(TimeSync, WithADriftingClock, testing::Values(0.995, 1.005));

// The hour also takes the 16-bit ticks and packet numbers of the wire across their wraps.
TEST_P(WithADriftingClock, AClientStaysInStepForAnHour) {
    Arena arena{{.link = good_link}};
    Guest& ann = arena.join("Ann", {.clock_rate = GetParam()});
    ann.roam(false);
    arena.run_for(1h);
    EXPECT_NEAR(static_cast<double>(ann.client.stats().snapshots), 72'000, 2);
    EXPECT_EQ(ann.client.stats().corrections, 0);
    EXPECT_LE(arena.session(ann).replicator()->mean_input_wait(), 35ms);
}

TEST(TimeSync, PlayIsTheSameAcrossEveryWrapAsFromZero) {
    const auto play = [](Tick first_tick, Time start) {
        Arena arena{{.link = poor_link,
                     .map = "pit",
                     .variables = {{"sv_bots", "2"}},
                     .first_tick = first_tick,
                     .start = start}};
        Guest& ann = arena.join("Ann");
        ann.roam(true);
        arena.run_for(30s);
        EXPECT_GT(arena.server.counters().kills, 0);
        return std::tuple{arena.on_server<game::Body>(ann), arena.on_server<game::Score>(ann),
                          arena.server.counters().shots, ann.client.stats().corrections,
                          ann.client.stats().snapshots};
    };
    const auto from_zero = play({}, Time{});
    for (const int bits : {16, 31, 32}) {
        // A multiple of 6, since packets leave in a pattern of that many ticks. Milliseconds wrap too.
        const std::int64_t wrap_at = std::int64_t{1} << bits;
        EXPECT_EQ(play({(wrap_at - 600) / 6 * 6}, Time{(wrap_at - 10'000) * 1ms}), from_zero) << bits;
    }
}

}  // namespace
}  // namespace shrapnel::test
