#include "game/field.hpp"

namespace shrapnel::game {
namespace {

// The damage that one attack does to somebody that far to the right.
std::int32_t damage_at(Weapon weapon, int distance) {
    Field field;
    const EntityId ann = field.add({100, 144}, Team::none, weapon);
    const EntityId bob = field.add({100 + distance, 144});
    field.get<Health>(bob).points = field.get<Actor>(bob).full_health = 1000;
    field.shoot(ann, right);
    field.run(100);
    return 1000 - field.health(bob);
}

int shots_in_three_seconds(Weapon weapon) {
    Field field;
    field.hold(field.add({100, 100}, Team::none, weapon), {.fire = true});
    int shots = 0;
    for (int tick = 0; tick < 3 * ticks_per_second; ++tick) {
        field.run(1);
        shots += static_cast<int>(field.world.events.since<Fired>(field.world.tick).size());
    }
    return shots;
}

TEST(Weapons, ThePistolFiresFiveTimesASecondAndTheSmgTen) {
    EXPECT_EQ(shots_in_three_seconds(Weapon::pistol), 15);
    EXPECT_EQ(shots_in_three_seconds(Weapon::smg), 30);
    EXPECT_EQ(damage_at(Weapon::pistol, 550), 20);
    EXPECT_EQ(damage_at(Weapon::smg, 60), 14);
    EXPECT_EQ(damage_at(Weapon::smg, 550), 0);
}

TEST(Weapons, TheShotgunKillsUpCloseAndFadesWithDistance) {
    EXPECT_GE(damage_at(Weapon::shotgun, 30), 100);
    EXPECT_THAT(damage_at(Weapon::shotgun, 170), testing::AllOf(testing::Gt(0), testing::Lt(70)));
    EXPECT_EQ(damage_at(Weapon::shotgun, 300), 0);
}

TEST(Weapons, TheRailHitsEveryoneInLineAtOnceUpToAWall) {
    Field field{{"S...........#..."}};
    const EntityId ann = field.add({16, 16}, Team::none, Weapon::rail);
    const std::array others{field.add({100, 16}), field.add({360, 16}), field.add({440, 16})};
    field.shoot(ann, right);
    EXPECT_EQ(field.health(others[0]), 20);
    EXPECT_EQ(field.health(others[1]), 20);
    EXPECT_EQ(field.health(others[2]), 100);
}

TEST(Weapons, AGrenadeBouncesBackAndItsBlastFadesAndHurtsItsOwner) {
    Field field{{"S.......#.", "........#.", "........#."}};
    const EntityId ann = field.add({40, 16}, Team::none, Weapon::launcher);
    const EntityId near = field.add({116, 40});
    const EntityId farther = field.add({116, 70});
    field.shoot(ann, right);
    field.get<Body>(ann).position = {80_px, 16_px};
    ASSERT_TRUE(field.run_until([&] { return !field.world.events.since<Exploded>({}).empty(); }));
    EXPECT_NEAR(field.world.events.since<Exploded>({})[0].event.position.x, 116, 8);
    EXPECT_LT(field.health(near), field.health(farther));
    EXPECT_LT(field.health(farther), 100);
    EXPECT_LT(field.health(ann), 100);
    EXPECT_GT(field.get<Body>(near).velocity.y, 3_px);
    EXPECT_GT(damage_at(Weapon::launcher, 150), 75);
}

TEST(Weapons, TheBladeStrikesAnArcInFront) {
    Field field;
    const EntityId ann = field.add({100, 100}, Team::none, Weapon::blade);
    const std::array struck{field.add({145, 100}), field.add({125, 135})};
    const std::array spared{field.add({70, 100}), field.add({170, 100})};
    field.shoot(ann, right);
    field.run(20);
    for (const EntityId each : struck) EXPECT_EQ(field.health(each), 45);
    for (const EntityId each : spared) EXPECT_EQ(field.health(each), 100);
}

TEST(Weapons, TheBladeSendsABulletBackAtItsShooter) {
    Field field;
    const EntityId ann = field.add({100, 100}, Team::none, Weapon::blade);
    const EntityId bob = field.add({300, 100});
    field.shoot(bob, left);
    field.run(9);
    field.shoot(ann, right);
    field.run(40);
    EXPECT_EQ(field.health(ann), 100);
    EXPECT_EQ(field.health(bob), 75);
}

TEST(Weapons, AnEmptyOneGivesWayToTheSpareAndThenToAPistol) {
    Field field;
    const EntityId ann = field.add({100, 100});
    field.get<Arsenal>(ann) = {{Weapon::smg, 2}, Gun{Weapon::shotgun, 1}};
    std::vector<Weapon> fired;
    field.hold(ann, {.fire = true});
    field.run_until([&] {
        for (const auto& shot : field.world.events.since<Fired>(field.world.tick))
            fired.push_back(shot.event.attack.weapon);
        return fired.size() == 4;
    });
    EXPECT_THAT(fired, testing::ElementsAre(Weapon::smg, Weapon::smg, Weapon::shotgun, Weapon::pistol));
}

TEST(Weapons, SwappingDoesNotSkipTheWaitAfterAShot) {
    Field field;
    const EntityId ann = field.add({100, 100}, Team::none, Weapon::rail);
    field.get<Arsenal>(ann).spare = Gun{};
    field.shoot(ann, right);
    field.tap(ann, {.presses = {.swap = true}});
    EXPECT_EQ(field.get<Arsenal>(ann), (Arsenal{{}, Gun{Weapon::rail, 13}, 65}));
}

TEST(Roll, IsFastUntouchableAndThenMustRest) {
    Field field;
    const EntityId ann = field.add({100, 100});
    const EntityId bob = field.add({260, 100});
    field.shoot(bob, left);
    field.tap(ann, {.move_x = 1, .presses = {.roll = true}});
    field.run(17);
    EXPECT_EQ(field.position(ann).x, 202);
    EXPECT_EQ(field.health(ann), 100);
    field.hold(ann, {.presses = {.roll = true}});
    field.run(43);
    EXPECT_EQ(field.get<Roll>(ann).left, 0);
    field.run(1);
    EXPECT_GT(field.get<Roll>(ann).left, 0);
}

TEST(Roll, CountsAtTheMomentThatTheShooterSaw) {
    Field field;
    const EntityId ann = field.add({100, 100});
    const EntityId bob = field.add({115, 100});
    field.tap(bob, {.aim = right, .presses = {.roll = true}});
    field.run(29);
    ASSERT_EQ(field.get<Roll>(bob).left, 0);
    field.get<Usercmd>(ann).view = ViewTime{Tick{3}, 1, 0};
    field.shoot(ann, right);
    field.run(20);
    EXPECT_EQ(field.health(bob), 100);
}

}  // namespace
}  // namespace shrapnel::game
