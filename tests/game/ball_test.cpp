// The rules of ball.
#include <gmock/gmock.h>

#include "support/memory_files.hpp"
#include "support/seeded_match.hpp"

namespace shrapnel::game::ball {
namespace {

class Ball : public testing::Test {
protected:
    void run(int ticks) {
        for (; ticks > 0; --ticks) step(world, pitch, inputs);
    }

    // In play, with both players out of the way.
    void kick_off() {
        while (world.stage != Stage::play) run(1);
        world.players[0].body.position = {100_px, 60_px};
        world.players[1].body.position = {540_px, 60_px};
    }

    void score_for(std::size_t side) {
        kick_off();
        world.ball = {side == 0 ? Vec2{560_px, 176_px} : Vec2{80_px, 176_px}, {side == 0 ? 6_px : -6_px, {}}};
        run(10);
    }

    Rules rules = test::rules_of(test::MemoryFiles::assets(), ModeId::ball);
    Pitch pitch = Pitch::of(rules.map, rules.tuning.ball).value();
    World world = first_world(pitch);
    Inputs inputs{Input{Input::seated}, Input{Input::seated}};
};

TEST_F(Ball, StartsOnlyWithBothSidesMannedAndStopsTheClockWhenOneEmpties) {
    inputs = {Input{Input::seated}, {}, Input{Input::seated}};
    run(600);
    EXPECT_EQ(world.stage, Stage::waiting);
    inputs[3] = {Input::seated | Input::left};
    run(180);
    EXPECT_EQ(world.stage, Stage::countdown);
    EXPECT_EQ(world.players[3].body.position, pitch.kick_off[3]);
    run(11);
    EXPECT_EQ(ticks_left(world, pitch), 90 * 60 - 10);
    inputs[3] = {};
    run(60);
    EXPECT_EQ(world.stage, Stage::waiting);
    EXPECT_EQ(ticks_left(world, pitch), 90 * 60 - 10);
}

TEST_F(Ball, AGoalCountsOnceAndRestartsFromTheCentre) {
    score_for(0);
    EXPECT_EQ(world.stage, Stage::goal);
    run(ticks_of_ms(pitch.tuning.goal_ms));
    EXPECT_EQ(world.score, (std::array{1, 0}));
    EXPECT_EQ(world.stage, Stage::countdown);
    EXPECT_EQ(world.ball, (Body{{320_px, 176_px}, {}}));
    EXPECT_EQ(world.players[0].body.position, pitch.kick_off[0]);
}

TEST_F(Ball, TheHigherScoreWinsAfterNinetySeconds) {
    score_for(1);
    while (world.stage != Stage::over) run(1);
    EXPECT_EQ(world.played, 90 * 60);
    EXPECT_EQ(world.score, (std::array{0, 1}));
}

TEST_F(Ball, ADrawGoesOnUntilTheNextGoal) {
    run(150 * 60);
    EXPECT_EQ(world.stage, Stage::play);
    EXPECT_EQ(ticks_left(world, pitch), 0);
    score_for(0);
    run(ticks_of_ms(pitch.tuning.goal_ms));
    EXPECT_EQ(world.stage, Stage::over);
}

TEST_F(Ball, LeavesAKickOrABumpAlongTheLineOfContact) {
    kick_off();
    const World start = world;
    for (int steps = 0; steps < Angle::turn; steps += 97) {
        const Angle line = Angle::of(steps);
        world = start;
        world.players[0].body.position = pitch.centre - polar(line, 20_px);
        inputs[0] = {Input::seated | Input::kick};
        run(1);
        EXPECT_LE(std::abs(angle_of(world.ball.velocity) - line), 4) << steps;
        EXPECT_GT(length(world.ball.velocity), 6_px);

        // Brushed at a slant.
        world = start;
        world.players[0].body = {pitch.centre - polar(line, 17_px), polar(line + 500, 1_px)};
        inputs[0] = {Input::seated};
        run(1);
        EXPECT_LE(std::abs(angle_of(world.ball.velocity) - line), 40) << steps;
        EXPECT_GT(length(world.ball.velocity), Fixed{64});
    }
}

TEST_F(Ball, HasFrictionBounceAndMass) {
    kick_off();
    const World start = world;
    world.ball = {{320_px, 310_px}, {{}, 6_px}};
    run(1);
    EXPECT_NEAR(world.ball.velocity.y.raw, -0.75 * (6_px).raw, 30);
    EXPECT_TRUE(world.happened(Event::thud));
    run(600);
    EXPECT_EQ(world.ball.velocity, Vec2{});

    const auto knocked_back = [&](std::int32_t mass) {
        world = start;
        pitch.tuning.mass_percent = mass;
        world.players[0].body.position = pitch.centre + Vec2{20_px, {}};
        world.ball.velocity = {8_px, {}};
        run(1);
        return world.players[0].body.velocity.x;
    };
    EXPECT_GT(knocked_back(100), knocked_back(10) * 4);
}

TEST_F(Ball, RollsRoundACorner) {
    kick_off();
    world.ball = {{140_px, 313_px}, {-6_px, {}}};
    run(40);
    EXPECT_LT(world.ball.position.y, 260_px);
}

TEST_F(Ball, ADashIsFasterThanARunAndNeedsARest) {
    kick_off();
    inputs[0] = {Input::seated | Input::right | Input::dash};
    int dashes = 0;
    for (int tick = 0; tick < 100; ++tick) {
        run(1);
        if (!world.happened(Event::dash)) continue;
        ++dashes;
        EXPECT_GT(world.players[0].body.velocity.x, per_tick(2 * pitch.tuning.speed));
    }
    EXPECT_EQ(dashes, 2);
}

// With the smallest bodies and the highest speed that any tuning allows.
TEST_F(Ball, NeverPassesThroughAPlayerOrAPost) {
    pitch.tuning.top_speed = BallTuning::max_speed;
    pitch.tuning.ball_radius = pitch.tuning.player_radius = 6;
    kick_off();
    const World start = world;
    const Fixed top = per_tick(BallTuning::max_speed);
    for (Fixed gap = 13_px; gap < 38_px; gap.raw += 37) {
        for (int steps = 0; steps < Angle::turn; steps += 128) {
            const Vec2 way = polar(Angle::of(steps), gap);
            world = start;
            world.players[0].body = {pitch.centre + way, polar(Angle::of(steps), -15_px)};
            world.ball.velocity = polar(Angle::of(steps), top);
            run(2);
            ASSERT_GT(dot(world.players[0].body.position - world.ball.position, way), 0)
                << gap.raw << " " << steps;
        }
        world = start;
        const Vec2 way = Vec2{-gap, -gap}.scaled(181, 256);
        world.ball = {Vec2{64_px, 128_px} - way, way.scaled(top.raw, gap.raw)};
        run(2);
        ASSERT_LT(dot(world.ball.velocity, way), 0) << gap.raw;
    }
}

TEST_F(Ball, StaysOutOfWallsAndPostsAtTopSpeedAndInAScrum) {
    test::SeededBall match{rules, 3};
    pitch.tuning.top_speed = match.pitch.tuning.top_speed = match.pitch.tuning.kick_speed =
        BallTuning::max_speed;
    match.pitch.tuning.dash_speed = 900;
    Rng rng{1};
    for (int tick = 0; tick < 100'000; ++tick) {
        if (tick % 200 == 0) world.ball.velocity = polar(Angle::of(rng.between(0, Angle::turn)), 25_px);
        match.step(world, match.next_input(world));
        for (int steps = 0; steps < Angle::turn; steps += Angle::turn / 8)
            ASSERT_FALSE(pitch.map->solid(tile_at(world.ball.position + polar(Angle::of(steps), 6_px))))
                << tick;
        for (const Vec2 post : pitch.posts) ASSERT_FALSE(within(world.ball.position - post, 9_px)) << tick;
        for (const Player& player : world.players)
            ASSERT_FALSE(within(world.ball.position - player.body.position, 9_px)) << tick;
    }
    EXPECT_GT(world.score[0] + world.score[1], 20);
}

TEST_F(Ball, BotsScoreAndTheHardOnesBeatTheEasyOnes) {
    for (const std::size_t hard : {0, 1}) {
        test::SeededBall match{rules, hard};
        match.skills = {Skill::easy, Skill::easy};
        match.skills[hard] = Skill::hard;
        world = match.start();
        for (int tick = 0; tick < 20 * 60 * 60; ++tick) match.step(world, match.next_input(world));
        EXPECT_GT(world.score[hard], 20);
        EXPECT_GT(world.score[hard], 2 * world.score[1 - hard]);
    }
}

TEST_F(Ball, AMapThatIsNoPitchIsRefusedWithTheCause) {
    const auto error_with = [&](const auto& change) {
        Map map = *rules.map;
        change(map);
        return test::error_of(Pitch::of(std::make_shared<const Map>(map), pitch.tuning));
    };
    EXPECT_THAT(error_with([](Map& map) { map.goals.pop_back(); }), testing::HasSubstr("goal"));
    EXPECT_THAT(error_with([](Map& map) { map.spawns.resize(1); }), testing::HasSubstr("two spawns"));
    EXPECT_THAT(error_with([](Map& map) { map.walls[map.cell({10, 5})] = 1; }),
                testing::HasSubstr("open ground"));
}

}  // namespace
}  // namespace shrapnel::game::ball
