// What sets the campaign's enemies apart. enemies_test.cpp has what they all do.
#include <gmock/gmock.h>

#include "game/campaign_field.hpp"

namespace shrapnel::game {
namespace {

using testing::ElementsAre;

class CampaignEnemy : public testing::Test {
protected:
    CampaignEnemy() {
        field.get<Health>(field.ann).points = field.get<Actor>(field.ann).full_health = 100'000;
    }

    // Runs up to its next wind-up.
    Attack next_attack_of(EntityId enemy) {
        const auto attack = [&] { return field.get<EnemyAi>(enemy).attack.value_or(Attack{}); };
        const ShotId last = attack().id;
        EXPECT_TRUE(field.run_until([&] { return attack().id != last; }));
        return attack();
    }

    void finish_attack_of(EntityId enemy) {
        next_attack_of(enemy);
        field.run(static_cast<int>(field.get<EnemyAi>(enemy).busy_until - field.world.tick));
    }

    std::vector<Weapon> weapons_used_by(Kind boss, int attacks) {
        const EntityId enemy = field.add(boss, {300, 144});
        std::vector<Weapon> used;
        for (; attacks > 0; --attacks) used.push_back(next_attack_of(enemy).weapon);
        return used;
    }

    CampaignField field;
};

TEST_F(CampaignEnemy, ASleeperWaitsUntilItSeesAPlayerOrIsHurt) {
    std::vector<EntityId> sleepers;
    for (const Point place : {Point{700, 40}, {700, 80}, {700, 240}, {660, 240}, {600, 144}, {330, 40}})
        field.get<EnemyAi>(sleepers.emplace_back(field.add(Kind::gunner, place))).asleep = true;
    field.shoot(field.ann, right);
    field.run(60);
    std::vector<bool> asleep;
    asleep.reserve(sleepers.size());
    for (const EntityId sleeper : sleepers) asleep.push_back(field.get<EnemyAi>(sleeper).asleep);
    EXPECT_THAT(asleep, ElementsAre(true, true, true, true, false, false));
    EXPECT_EQ(field.position(sleepers[0]), (Point{700, 40}));
}

TEST_F(CampaignEnemy, TheLastFewWakeUpByThemselves) {
    const EntityId sleeper = field.add(Kind::gunner, {700, 40});
    field.get<EnemyAi>(sleeper).asleep = true;
    field.run(10);
    EXPECT_FALSE(field.get<EnemyAi>(sleeper).asleep);
}

TEST_F(CampaignEnemy, AllWakeUpWhenTheBossFalls) {
    std::vector<EntityId> sleepers;
    for (int y = 40; y < 260; y += 40)
        field.get<EnemyAi>(sleepers.emplace_back(field.add(Kind::gunner, {700, y}))).asleep = true;
    field.kill(field.ann, field.add(Kind::crusher, {200, 144}));
    for (const EntityId sleeper : sleepers) EXPECT_FALSE(field.get<EnemyAi>(sleeper).asleep);
}

TEST_F(CampaignEnemy, ABruteHurtsMoreUpClose) {
    const auto damage_from = [](std::int32_t distance) {
        CampaignField other;
        other.add(Kind::brute, CampaignField::start + Point{distance, 0});
        other.rules.tuning.enemies[enemy_index(Kind::brute)].speed = 0;
        other.run(130);
        return other.damage_to(other.ann);
    };
    EXPECT_GT(damage_from(40), 2 * damage_from(140));
}

TEST_F(CampaignEnemy, AMortarShellMissesWhoeverMovesOn) {
    const Attack shell = next_attack_of(field.add(Kind::mortar, {380, 144}));
    EXPECT_EQ(shell.origin, CampaignField::start);
    field.hold(field.ann, {.move_y = 1});
    field.run(static_cast<int>(shell.id.fired - field.world.tick) + 5);
    EXPECT_EQ(field.damage_to(field.ann), 0);
}

TEST_F(CampaignEnemy, AMiteLeapsWithItsNip) {
    const EntityId mite = field.add(Kind::mite, {300, 144});
    const Attack nip = next_attack_of(mite);
    field.run(static_cast<int>(field.get<EnemyAi>(mite).busy_until - field.world.tick));
    EXPECT_LT(field.position(mite).x, nip.origin.x - 50);
}

TEST_F(CampaignEnemy, ASplitterBurstsIntoThreeMites) {
    field.kill(field.ann, field.add(Kind::splitter, {500, 144}));
    EXPECT_EQ(field.count(Kind::splitter), 0);
    EXPECT_EQ(field.count(Kind::mite), 3);
}

TEST_F(CampaignEnemy, ANestHatchesMitesUpToALimit) {
    const EntityId nest = field.add(Kind::nest, {300, 144});
    finish_attack_of(nest);
    EXPECT_EQ(field.count(Kind::mite), 1);
    field.run(60 * ticks_per_second);
    EXPECT_EQ(field.count(Kind::mite), 10);
    EXPECT_EQ(field.position(nest), (Point{300, 144}));
}

TEST_F(CampaignEnemy, ATurretIsNotMovedByAHammer) {
    const EntityId turret = field.add(Kind::turret, {140, 144});
    field.get<Health>(turret).points = field.get<Actor>(turret).full_health = 1000;
    field.arm(Weapon::hammer);
    field.shoot(field.ann, right);
    field.run(120);
    EXPECT_GT(field.damage_to(turret), 0);
    EXPECT_EQ(field.position(turret), (Point{140, 144}));
}

TEST_F(CampaignEnemy, APhantomJumpsAwayAfterItsAttack) {
    const EntityId phantom = field.add(Kind::phantom, {280, 144});
    finish_attack_of(phantom);
    const Point fired_from = field.get<EnemyAi>(phantom).attack.value_or(Attack{}).origin;
    EXPECT_GE(length(Vec2::pixels(field.position(phantom) - fired_from)), 78_px);
}

TEST_F(CampaignEnemy, AMenderHealsItsNeighboursButNotItself) {
    const EntityId mender = field.add(Kind::mender, {320, 144});
    const EntityId neighbour = field.add_dummy({380, 144}, 100);
    const EntityId distant = field.add_dummy({740, 144}, 100);
    for (const EntityId enemy : {mender, neighbour, distant}) field.get<Health>(enemy).points = 10;
    finish_attack_of(mender);
    EXPECT_EQ(field.health(neighbour), 40);
    EXPECT_EQ(field.health(distant), 10);
    EXPECT_EQ(field.health(mender), 10);
}

TEST_F(CampaignEnemy, ALancersLaserHitsEverybodyInItsLineAtOnce) {
    const EntityId behind = field.add({40, 144}, Team::blue);
    const EntityId lancer = field.add(Kind::lancer, {380, 144});
    field.get<EnemyAi>(lancer).ready_at = {};
    field.run(static_cast<int>(next_attack_of(lancer).id.fired - field.world.tick));
    EXPECT_EQ(field.damage_to(field.ann), field.rules.tuning.of(Weapon::laser).damage);
    EXPECT_EQ(field.damage_to(behind), field.damage_to(field.ann));
}

TEST_F(CampaignEnemy, OldCrusherRamsScattersJunkAndDropsItsMagnet) {
    EXPECT_THAT(weapons_used_by(Kind::crusher, 4),
                ElementsAre(Weapon::ram, Weapon::junk, Weapon::magnet, Weapon::ram));
}

TEST_F(CampaignEnemy, TheBroodmotherHatchesBetweenHerAttacks) {
    EXPECT_THAT(weapons_used_by(Kind::broodmother, 3),
                ElementsAre(Weapon::bloom, Weapon::venom, Weapon::bloom));
    EXPECT_EQ(field.count(Kind::mite), 4);
}

TEST_F(CampaignEnemy, TheWardenTakesTurnsWithThreeWeapons) {
    EXPECT_THAT(weapons_used_by(Kind::warden, 4),
                ElementsAre(Weapon::lasers, Weapon::vortex, Weapon::volley, Weapon::lasers));
}

}  // namespace
}  // namespace shrapnel::game
