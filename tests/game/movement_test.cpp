#include "game/field.hpp"

namespace shrapnel::game {
namespace {

TEST(Movement, FullSpeedComesInATenthOfASecondAndFrictionStopsIt) {
    Field field;
    const EntityId ann = field.add({100, 100});
    field.hold(ann, {.move_x = 1});
    field.run(5);
    EXPECT_LT(field.get<Body>(ann).velocity.x, 3_px);
    field.run(1);
    EXPECT_EQ(field.get<Body>(ann).velocity.x, 3_px);
    field.hold(ann, {});
    field.run(4);
    EXPECT_GT(field.get<Body>(ann).velocity.x, 1_px);
    field.run(4);
    EXPECT_EQ(field.get<Body>(ann).velocity, Vec2{});
}

TEST(Movement, ADiagonalIsNoFaster) {
    Field field;
    const EntityId ann = field.add({100, 100});
    field.hold(ann, {1, 1});
    field.run(20);
    EXPECT_NEAR(length(field.get<Body>(ann).velocity).raw, (3_px).raw, 3);
}

TEST(Movement, APlayerSlidesAlongAWall) {
    Field field{{"##########", "S........."}};
    const EntityId ann = field.add({16, 48});
    field.hold(ann, {1, -1});
    field.run(60);
    EXPECT_EQ(field.get<Body>(ann).position.y, 42_px);
    EXPECT_GT(field.position(ann).x, 120);
}

TEST(Movement, NobodyEverGetsIntoAWallOrOffTheMap) {
    Field field{{"S.#..", ".#..#", "...#.", "#...."}};
    field.rules.tuning.player.speed = 600;
    field.rules.tuning.player.acceleration = 50'000;
    const EntityId ann = field.add({16, 16});
    Rng rng{1};
    for (int tick = 0; tick < 20'000; ++tick) {
        if (rng.one_in(6))
            field.hold(ann, {static_cast<std::int8_t>(rng.between(-1, 1)),
                             static_cast<std::int8_t>(rng.between(-1, 1))});
        field.run(1);
        ASSERT_FALSE(blocked({*field.rules.map}, field.get<Body>(ann).position, 10_px)) << tick;
    }
}

TEST(Rays, StopAtTheFirstWallAndCannotSlipBetweenTwoCorners) {
    const Field field{{"S#..#", "#...."}};
    const Terrain map{*field.rules.map};
    EXPECT_EQ(cast_ray(map, {80_px, 16_px}, {300_px, 16_px}).value().point, (Vec2{128_px, 16_px}));
    EXPECT_EQ(cast_ray(map, {80_px, 16_px}, {0_px, 16_px}).value().point, (Vec2{64_px, 16_px}));
    EXPECT_EQ(cast_ray(map, {16_px, 16_px}, {48_px, 48_px}).value().point, (Vec2{32_px, 32_px}));
    EXPECT_FALSE(cast_ray(map, {40_px, 60_px}, {120_px, 10_px}));
}

TEST(Bots, FindTheirWayRoundWallsAndFight) {
    Field field{{"S.#.......", "..#.#####.", "..#.#...#.", "..#.#.#.#.", "....#.#..."}};
    const EntityId bot = field.add({16, 16});
    const EntityId ann = field.add(tile_centre({5, 4}));
    field.world.entities.put(bot, BotAi{});
    field.run(20 * ticks_per_second);
    EXPECT_GE(field.get<Score>(ann).deaths, 1);
}

}  // namespace
}  // namespace shrapnel::game
