#include "game/field.hpp"

namespace shrapnel::game {
namespace {

class Hunt : public testing::Test {
protected:
    Hunt() { field.get<Health>(ann).points = field.get<Actor>(ann).full_health = 1000; }

    Attack next_attack() {
        field.run(1);
        EXPECT_TRUE(
            field.run_until([&] { return !field.world.events.since<Fired>(field.world.tick).empty(); }));
        return field.world.events.since<Fired>(field.world.tick).back().event.attack;
    }

    void run_to(Tick tick) { field.run(static_cast<int>(tick - field.world.tick)); }
    std::int32_t damage() { return 1000 - field.health(ann); }

    Field field;
    EntityId ann = field.add({100, 144}, Team::blue);
};

class EveryEnemy : public Hunt, public testing::WithParamInterface<Kind> {
protected:
    EntityId add_at_a_distance() {
        return field.add(GetParam(), {row_of(GetParam()).rooted ? 170 : 600, 144});
    }
};
INSTANTIATE_TEST_SUITE_P(Enemies, EveryEnemy, testing::ValuesIn(column(enemy_table, &EnemyRow::kind)),
                         [](const auto& each) { return kind_names[index_of(each.param)]; });

TEST_P(EveryEnemy, AnnouncesItsAttackStandsStillAndThenHurts) {
    const EntityId enemy = add_at_a_distance();
    const Attack attack = next_attack();
    const Point stood = field.position(enemy);
    EXPECT_GE(attack.id.fired - field.world.tick, ticks_of_ms(min_warning_ms));
    run_to(attack.id.fired - 1);
    EXPECT_EQ(field.position(enemy), stood);
    EXPECT_EQ(attack.origin,
              row_of(attack.weapon).delivery == Delivery::lobbed ? field.position(ann) : stood);
    EXPECT_EQ(damage(), 0);
    field.run(150);
    EXPECT_GT(damage(), 0);
}

TEST_P(EveryEnemy, KilledInItsWindUpDoesNoHarm) {
    const EntityId enemy = add_at_a_distance();
    next_attack();
    field.kill(ann, enemy);
    EXPECT_EQ(field.world.events.since<AttackCancelled>({}).size(), 1);
    // A splitter leaves mites.
    field.world.entities.each<EnemyAi>(
        [&](EntityId mite, const EnemyAi&) { field.world.entities.destroy(mite); });
    field.run(200);
    EXPECT_EQ(damage(), 0);
    EXPECT_FALSE(field.world.entities.alive(enemy));
}

TEST_P(EveryEnemy, FindsItsWayRoundWallsAndCrates) {
    if (row_of(GetParam()).rooted) GTEST_SKIP() << "it never moves";
    Field maze{{"S.#.......", "..#.#x###.", "..#.#...#.", "..#.#.#.#.", "....#.#..."}};
    const EntityId prey = maze.add({16, 16}, Team::blue);
    maze.add(GetParam(), tile_centre({5, 4}));
    EXPECT_TRUE(maze.run_until([&] { return maze.health(prey) < 100; }));
}

TEST_F(Hunt, ARusherLeapsWhereItsPreyWasAndMissesOneWhoStepsAside) {
    const EntityId rusher = field.add(Kind::rusher, {300, 144});
    const Attack attack = next_attack();
    field.hold(ann, {.move_y = 1});
    run_to(attack.id.fired + 15);
    EXPECT_LT(field.position(rusher).x, 100);
    EXPECT_EQ(damage(), 0);
}

TEST_F(Hunt, AGunnerFiresThreeInARowFromADistance) {
    field.add(Kind::gunner, {200, 144});
    const Attack attack = next_attack();
    run_to(attack.id.fired + 50);
    EXPECT_EQ(damage(), 30);
    field.run(200);
    EXPECT_GT(length(Vec2::pixels(next_attack().origin - field.position(ann))), 120_px);
}

TEST_F(Hunt, ASniperStrikesHardFromFarAfterALongWarning) {
    field.add(Kind::sniper, {700, 144});
    const Attack attack = next_attack();
    EXPECT_GT(attack.origin.x, 400);
    EXPECT_EQ(attack.id.fired - field.world.tick, ticks_per_second);
    run_to(attack.id.fired + 30);
    EXPECT_EQ(damage(), 35);
}

TEST_F(Hunt, ASpreaderFiresAllRound) {
    field.add(Kind::spreader, {200, 144});
    const Attack attack = next_attack();
    const EntityId behind = field.add(attack.origin - polar(attack.direction, 80_px).round(), Team::blue);
    run_to(attack.id.fired + 60);
    EXPECT_EQ(damage(), 12);
    EXPECT_EQ(field.health(behind), 88);
}

TEST_F(Hunt, AnExploderDiesInItsBlastAndSparesItsKind) {
    const EntityId exploder = field.add(Kind::exploder, {130, 144});
    const Attack attack = next_attack();
    run_to(attack.id.fired - 1);
    const EntityId bystander = field.add(Kind::spreader, attack.origin + Point{30, 0});
    field.run(1);
    EXPECT_EQ(field.health(exploder), 0);
    EXPECT_EQ(field.health(bystander), 130);
    EXPECT_GT(damage(), 30);
}

TEST_F(Hunt, TheBossTakesTurnsWithItsTwoWeapons) {
    field.add(Kind::boss, {300, 144});
    for (const Weapon weapon : {Weapon::spiral, Weapon::fan, Weapon::spiral})
        EXPECT_EQ(next_attack().weapon, weapon);
}

}  // namespace
}  // namespace shrapnel::game
