#include "game/campaign/areas.hpp"
#include "game/campaign/loot.hpp"
#include "game/campaign_field.hpp"

#include <gmock/gmock.h>

#include <set>

namespace shrapnel::game {
namespace {

class CampaignWeapon : public testing::Test {
protected:
    const WeaponTuning& fire(Weapon weapon, Angle aim = right) {
        field.arm(weapon);
        field.shoot(field.ann, aim);
        field.run(120);
        return field.rules.tuning.of(weapon);
    }

    CampaignField field;
};

TEST_F(CampaignWeapon, TheRifleFiresThreeBulletsForOneRound) {
    const EntityId dummy = field.add_dummy({200, 144});
    const WeaponTuning& rifle = fire(Weapon::rifle);
    EXPECT_EQ(field.damage_to(dummy), 3 * rifle.damage);
    EXPECT_EQ(field.get<Arsenal>(field.ann).held.ammo, rifle.ammo - 1);
}

TEST_F(CampaignWeapon, TheMinigunFiresFifteenTimesASecond) {
    field.arm(Weapon::minigun);
    field.hold(field.ann, {.fire = true});
    field.run(ticks_per_second);
    EXPECT_EQ(field.get<Stats>(field.ann).shots, 15);
}

TEST_F(CampaignWeapon, ACrossbowBoltHitsFiveInARowOnceEach) {
    std::vector<EntityId> row;
    for (int x = 200; x <= 300; x += 20) row.push_back(field.add_dummy({x, 144}));
    const std::int32_t bolt = fire(Weapon::crossbow).damage;
    std::vector<std::int32_t> damage;
    damage.reserve(row.size());
    for (const EntityId dummy : row) damage.push_back(field.damage_to(dummy));
    EXPECT_THAT(damage, testing::ElementsAre(bolt, bolt, bolt, bolt, bolt, 0));
    EXPECT_EQ(field.get<Stats>(field.ann), (Stats{.shots = 1, .hits = 1, .damage = 5 * bolt}));
}

TEST_F(CampaignWeapon, FlamesGoThroughTheFirstEnemyButNotFar) {
    const EntityId first = field.add_dummy({130, 144});
    const EntityId second = field.add_dummy({160, 144});
    const EntityId distant = field.add_dummy({300, 144});
    fire(Weapon::flamer);
    EXPECT_GT(field.damage_to(first), 0);
    EXPECT_EQ(field.damage_to(second), field.damage_to(first));
    EXPECT_EQ(field.damage_to(distant), 0);
}

TEST_F(CampaignWeapon, ADiscComesBackOffAWallAndSparesItsOwner) {
    const EntityId behind = field.add_dummy({200, 144});
    const std::int32_t disc = fire(Weapon::disc, left).damage;
    EXPECT_EQ(field.damage_to(behind), disc);
    EXPECT_EQ(field.damage_to(field.ann), 0);
}

TEST_F(CampaignWeapon, ADiscThatComesBackKnocksItsVictimOnward) {
    const EntityId victim = field.add(Kind::brute, {200, 144});
    field.arm(Weapon::disc);
    field.shoot(field.ann, left);
    ASSERT_TRUE(field.run_until([&] { return field.damage_to(victim) > 0; }));
    EXPECT_GT(field.get<Body>(victim).velocity.x, 0_px);
}

TEST_F(CampaignWeapon, ABouncingBulletIsNeverInsideAWallBeforeItsLastBounce) {
    const Field maze{{"S..#...", ".#...#.", "...#...", ".#...#.", "...#..."}};
    for (std::int32_t turn = 0; turn < Angle::turn; turn += 7) {
        const Bullet bullet =
            pellet_of({{Tick{1}}, Weapon::pistol, {80, 80}, Angle::of(turn), {.bounces = Traits::max}}, 0,
                      maze.rules.tuning);
        for (Tick tick = bullet.first; tick < bullet.first + Traits::max; ++tick)
            ASSERT_FALSE(cast_ray({*maze.rules.map}, position_at(bullet, maze.rules, tick - 1),
                                  position_at(bullet, maze.rules, tick)))
                << turn;
    }
}

TEST_F(CampaignWeapon, ARocketCatchesThoseBesideItsTarget) {
    const EntityId target = field.add_dummy({400, 144});
    const EntityId beside = field.add_dummy({400, 190});
    fire(Weapon::rocket);
    EXPECT_GT(field.damage_to(beside), 0);
    EXPECT_GT(field.damage_to(target), field.damage_to(beside));
}

TEST_F(CampaignWeapon, ARocketGoesOffAtAWallAndHurtsItsOwnerOnlyALittle) {
    field.get<Body>(field.ann).position = Vec2::pixels({30, 144});
    const EntityId dummy = field.add_dummy({20, 180});
    fire(Weapon::rocket, left);
    EXPECT_GT(field.damage_to(dummy), 100);
    EXPECT_EQ(field.damage_to(field.ann), field.rules.tuning.campaign.own_blast_damage);
}

TEST_F(CampaignWeapon, TheHammerReachesBothSidesAndNeedsNoAmmunition) {
    const EntityId above = field.add_dummy({100, 94});
    const EntityId below = field.add_dummy({100, 194});
    const EntityId behind = field.add_dummy({50, 144});
    const WeaponTuning& hammer = fire(Weapon::hammer);
    EXPECT_EQ(field.damage_to(above), hammer.damage);
    EXPECT_EQ(field.damage_to(below), hammer.damage);
    EXPECT_EQ(field.damage_to(behind), 0);
    EXPECT_EQ(hammer.ammo, 0);
}

TEST_F(CampaignWeapon, FlakIsAWallOfPelletsThatBounce) {
    field.get<Body>(field.ann).position = Vec2::pixels({14, 144});
    const EntityId behind = field.add_dummy({48, 144});
    const WeaponTuning& flak = fire(Weapon::flak, left);
    EXPECT_GE(field.damage_to(behind), flak.damage * flak.pellets / 2);
}

TEST(Loot, GetsBetterDeeperInAndHasEveryWeaponButThePistol) {
    Rng rng{1};
    std::set<Weapon> seen;
    std::vector<int> tier_sums;
    for (int level = 0; level < levels_per_loop; level += levels_per_area) {
        int& sum = tier_sums.emplace_back();
        for (int draw = 0; draw < 300; ++draw)
            sum += row_of(*seen.insert(weapon_for_level(rng, level + draw % levels_per_area)).first).tier;
    }
    EXPECT_LT(tier_sums[0], tier_sums[1]);
    EXPECT_LT(tier_sums[1], tier_sums[2]);
    EXPECT_EQ(seen.size(), carried_weapons.size() - 1);
    EXPECT_FALSE(seen.contains(Weapon::pistol));
}

}  // namespace
}  // namespace shrapnel::game
