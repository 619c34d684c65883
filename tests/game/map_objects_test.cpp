#include "game/field.hpp"

namespace shrapnel::game {
namespace {

TEST(Props, ACrateStopsBodiesAndBulletsUntilItBreaksAndMayLeaveSomething) {
    Field field{{"S..x...."}};
    field.rules.tuning.map_objects.crate_drop_percent = 100;
    const EntityId ann = field.add({16, 16});
    const EntityId bob = field.add({230, 16});
    field.hold(ann, {.move_x = 1});
    field.run(60);
    EXPECT_EQ(field.position(ann).x, 86);
    field.hold(ann, {.fire = true});
    field.run(30);
    EXPECT_EQ(field.health(bob), 100);
    EXPECT_EQ(field.health(field.thing(0)), 0);
    EXPECT_EQ(field.world.entities.count<Pickup>(), 1);
    EXPECT_EQ(field.get<Score>(ann).frags, 0);
    field.run(25);
    EXPECT_LT(field.health(bob), 100);
}

TEST(Props, BarrelsGoOffAfterTheirFuseOneAfterAnotherForWhoeverShotTheFirst) {
    Field field{{"S.....o.o.#.."}};
    const EntityId ann = field.add({16, 16}, Team::none, Weapon::rail);
    const EntityId bob = field.add({300, 16});
    const EntityId sheltered = field.add({364, 16});
    field.rules.tuning.weapons[index_of(Weapon::fuel)].reach = 90;
    field.get<Health>(bob).points = 60;
    field.shoot(ann, right);
    field.run(23);
    EXPECT_GT(field.health(field.thing(1)), 0);
    EXPECT_EQ(field.health(bob), 60);
    field.get<Health>(bob).shield = 5;
    field.run(1);
    field.get<Body>(bob) = {{300_px, 16_px}, {}};
    field.run(30);
    EXPECT_EQ(field.health(bob), 0);
    EXPECT_EQ(field.get<Score>(ann).frags, 1);
    EXPECT_EQ(field.health(sheltered), 100);
}

TEST(Props, ADoorStopsShotsOpensForWhoeverComesAndCanBeBroken) {
    Field field{{"S....d......"}};
    const EntityId ann = field.add({16, 16});
    const EntityId bob = field.add({350, 16});
    field.shoot(ann, right);
    field.run(40);
    EXPECT_EQ(field.health(bob), 100);
    field.hold(ann, {.move_x = 1});
    field.run(56);
    EXPECT_GT(field.position(ann).x, 170);
    EXPECT_EQ(field.world.cover[0], Cover::nothing);
    field.run(35);
    EXPECT_EQ(field.world.cover[0], Cover::shots);
    field.hold(ann, {.aim = left, .fire = true});
    field.run(180);
    EXPECT_EQ(field.world.cover[0], Cover::nothing);
}

TEST(Props, ComeBackOnlyWhenNobodyIsNear) {
    Field field{{"S..x............"}};
    const EntityId ann = field.add({16, 16}, Team::none, Weapon::rail);
    field.shoot(ann, right);
    field.run(50 * ticks_per_second);
    EXPECT_EQ(field.world.cover[0], Cover::nothing);
    field.get<Body>(ann).position.x = 480_px;
    field.run(1);
    EXPECT_EQ(field.world.cover[0], Cover::all);
}

TEST(Pickups, HealthWaitsForSomebodyWhoNeedsItGoesToOneAndReturns) {
    Field field{{"S+"}};
    const std::array both{field.add({48, 16}), field.add({48, 16})};
    field.run(10);
    EXPECT_EQ(field.health(field.thing(0)), 1);
    for (const EntityId each : both) field.get<Health>(each).points = 10;
    field.run(15 * ticks_per_second);
    EXPECT_EQ(field.health(both[0]) + field.health(both[1]), 55);
    field.run(2);
    EXPECT_EQ(field.health(both[0]) + field.health(both[1]), 90);
}

TEST(Pickups, AmmoFillsBothWeaponsUpToTheirMost) {
    Field field{{"Sa"}};
    const EntityId ann = field.add({48, 16});
    field.run(5);
    EXPECT_EQ(field.health(field.thing(0)), 1);
    field.get<Arsenal>(ann) = {{Weapon::smg, 0}, Gun{Weapon::rail, 12}};
    field.run(1);
    EXPECT_EQ(field.get<Arsenal>(ann), (Arsenal{{Weapon::smg, 60}, Gun{Weapon::rail, 14}}));
}

TEST(Pickups, AWeaponGoesToAFreeHandByItselfAndReplacesOneOnlyWhenAsked) {
    Field field{{"Sw.w"}};
    const EntityId ann = field.add({48, 16});
    const EntityId bob = field.add({112, 16}, Team::none, Weapon::smg);
    field.get<Arsenal>(bob).spare = Gun{Weapon::blade};
    field.run(5);
    EXPECT_EQ(field.get<Arsenal>(ann), (Arsenal{{Weapon::rail, 14}, Gun{}}));
    EXPECT_EQ(field.get<Arsenal>(bob).held.weapon, Weapon::smg);
    field.tap(bob, {.presses = {.use = true}});
    EXPECT_EQ(field.get<Arsenal>(bob), (Arsenal{{Weapon::rail, 14}, Gun{Weapon::blade}}));
}

}  // namespace
}  // namespace shrapnel::game
