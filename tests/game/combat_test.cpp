#include "game/field.hpp"

namespace shrapnel::game {
namespace {

TEST(Shooting, ABulletHurtsTheFirstInItsWayAndNobodyElse) {
    Field field;
    const EntityId ann = field.add({100, 100});
    const EntityId behind = field.add({305, 100});
    const EntityId first = field.add({300, 100});
    const EntityId beside = field.add({200, 114});
    field.shoot(ann, right);
    field.run(60);
    EXPECT_EQ(field.health(first), 80);
    for (const EntityId spared : {ann, behind, beside}) EXPECT_EQ(field.health(spared), 100);
}

TEST(Shooting, WallsStopEvenTheFastestBullet) {
    Field field{{"S#."}};
    field.rules.tuning.weapons[index_of(Weapon::pistol)].speed = 3000;
    const EntityId ann = field.add({22, 16});
    const EntityId bob = field.add({74, 16});
    field.shoot(ann, right);
    EXPECT_EQ(field.world.events.since<HitWall>({})[0].event.position, (Point{32, 16}));
    field.run(10);
    EXPECT_EQ(field.health(bob), 100);
}

TEST(Shooting, AShotMeetsOthersWhereItsShooterSawThemAndMovesNobody) {
    for (const bool rewound : {true, false}) {
        Field field;
        const EntityId ann = field.add({100, 100});
        const EntityId bob = field.add({130, 100});
        field.run(6);
        field.hold(bob, {.move_y = 1});
        field.run(18);
        if (rewound) field.get<Usercmd>(ann).view = ViewTime{Tick{3}, 1, 10};
        const int before = field.position(bob).y;
        field.shoot(ann, right);
        field.run(2);
        EXPECT_EQ(field.health(bob), rewound ? 80 : 100);
        EXPECT_EQ(field.position(bob).y, before + 9);
    }
}

TEST(Shooting, AShotAtSomebodysLastLifeDoesNotHurtTheirNext) {
    Field field;
    const EntityId ann = field.add({100, 100});
    const EntityId bob = field.add({130, 100});
    field.run(6);
    field.respawn(bob);
    field.get<Health>(bob).shield = 0;
    field.get<Usercmd>(ann).view = ViewTime{Tick{3}, 1, 10};
    field.shoot(ann, right);
    field.run(5);
    EXPECT_EQ(field.health(bob), 100);
}

TEST(Deathmatch, FiveHitsScoreAFragAndTheVictimReturnsShielded) {
    Field field;
    const EntityId ann = field.add({100, 100});
    const EntityId bob = field.add({130, 100});
    field.hold(ann, {.aim = right, .fire = true});
    field.run(52);
    EXPECT_EQ(field.health(bob), 0);
    EXPECT_EQ(field.get<Score>(ann), (Score{1, 0}));
    EXPECT_EQ(field.get<Score>(bob), (Score{0, 1}));

    field.hold(bob, {.move_x = 1});
    field.run(100);
    EXPECT_EQ(field.position(bob), (Point{130, 100}));
    field.hold(bob, {});
    field.run(25);
    field.get<Body>(bob).position = {130_px, 100_px};
    field.run(30);
    EXPECT_EQ(field.health(bob), 100);
    field.shoot(bob, right);
    field.run(12);
    EXPECT_EQ(field.health(bob), 80);
}

TEST(Deathmatch, ARespawnAvoidsOthersAndTheirLineOfFire) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Field field{{"S...#.......S", "......S......"}};
        field.world.rng = Rng{seed};
        field.add(tile_centre({5, 0}));
        const EntityId bob = field.enter(Team::none);
        EXPECT_EQ(field.position(bob), tile_centre({0, 0}));
    }
}

TEST(Deathmatch, AtTheTimeLimitFragsDecideThenDeathsThenNothing) {
    const auto winner = [](Score first, Score second) {
        Field field;
        field.world.round.ends = Tick{10};
        field.get<Score>(field.add({100, 100})) = first;
        field.get<Score>(field.add({200, 100})) = second;
        field.run(9);
        EXPECT_FALSE(field.world.round.over);
        field.run(1);
        EXPECT_TRUE(field.world.round.over);
        return field.world.round.winner;
    };
    EXPECT_EQ(winner({3, 9}, {2, 0}), ActorId{0});
    EXPECT_EQ(winner({3, 2}, {3, 1}), ActorId{1});
    EXPECT_EQ(winner({3, 1}, {3, 1}), std::nullopt);
}

TEST(World, ACopyPlaysOnExactlyAsTheOriginal) {
    Field field;
    for (int bot = 0; bot < 4; ++bot) field.world.entities.put(field.add({100 + 90 * bot, 100}), BotAi{});
    field.run(100);
    Field copy = field;
    field.run(900);
    copy.run(900);
    EXPECT_EQ(copy.world.rng, field.world.rng);
    for (const EntityId bot : field.world.actors) {
        EXPECT_EQ(copy.get<Body>(bot), field.get<Body>(bot));
        EXPECT_GT(copy.get<Score>(bot).deaths, 0);
    }
}

}  // namespace
}  // namespace shrapnel::game
