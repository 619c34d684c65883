// No upgrade is useless: each has a situation in which every level of it does better than the level before.
#include <gmock/gmock.h>

#include <functional>
#include <map>

#include "game/campaign_field.hpp"
#include "game/modes/party.hpp"

namespace shrapnel::game {
namespace {

// Plays a situation and says how well it went. More is better.
using Trial = std::function<std::int32_t(CampaignField&)>;

std::int32_t dealt(CampaignField& field) {
    return field.get<Stats>(field.ann).damage;
}

std::int32_t fire_for(CampaignField& field, int ticks, Angle aim = right) {
    field.hold(field.ann, {.aim = aim, .fire = true});
    field.run(ticks);
    field.hold(field.ann, {});
    field.run(90);
    return dealt(field);
}

std::int32_t fire_at_a_dummy(CampaignField& field) {
    field.add_dummy({160, 144});
    return fire_for(field, 300);
}

std::int32_t health_after_a_hit(CampaignField& field, std::int32_t damage) {
    field.shoot_at(field.ann, damage);
    field.run(40);
    return field.health(field.ann);
}

void roll_right(CampaignField& field) {
    field.tap(field.ann, {.move_x = 1, .presses = {.roll = true}});
    field.run(ticks_of_ms(field.rules.tuning.player.roll_ms));
}

void kill_one_of_a_crowd(CampaignField& field) {
    field.add_dummy({300, 144}, 1);
    for (int place = 1; place < 8; ++place)
        field.add_dummy((Vec2::pixels({300, 144}) + polar(left + place * Angle::turn / 8, 45_px)).round());
    fire_for(field, 1);
}

const std::map<Perk, Trial>& trials() {
    static const std::map<Perk, Trial> all{
        {Perk::damage, fire_at_a_dummy},
        {Perk::fire_rate, fire_at_a_dummy},
        {Perk::twin, fire_at_a_dummy},
        {Perk::steady, fire_at_a_dummy},
        {Perk::adrenaline,
         [](CampaignField& field) {
             field.get<Health>(field.ann).points = 20;
             return fire_at_a_dummy(field);
         }},
        {Perk::speed,
         [](CampaignField& field) {
             field.hold(field.ann, {.move_x = 1});
             field.run(60);
             return field.position(field.ann).x;
         }},
        {Perk::health, [](CampaignField& field) { return health_after_a_hit(field, 60); }},
        {Perk::armor, [](CampaignField& field) { return health_after_a_hit(field, 60); }},
        {Perk::second_wind, [](CampaignField& field) { return health_after_a_hit(field, 500); }},
        {Perk::agility,
         [](CampaignField& field) {
             roll_right(field);
             return -field.get<Roll>(field.ann).rest;
         }},
        {Perk::pierce,
         [](CampaignField& field) {
             for (int x = 200; x < 500; x += 40) field.add_dummy({x, 144});
             return fire_for(field, 1);
         }},
        {Perk::bounce,
         [](CampaignField& field) {
             field.rules.tuning.weapons[index_of(Weapon::pistol)].flight_ms = 4000;
             field.shoot(field.ann, Angle{Angle::turn / 4});
             int ticks = 0;
             for (; field.world.entities.count<Bullet>() > 0; ++ticks) field.run(1);
             return ticks;
         }},
        {Perk::blast_roll,
         [](CampaignField& field) {
             field.add_dummy({230, 144});
             roll_right(field);
             return dealt(field) - field.damage_to(field.ann);
         }},
        {Perk::mirror_roll,
         [](CampaignField& field) {
             const Actor owner = field.get<Actor>(field.last_enemy);
             for (const int y : {164, 189}) {
                 field.add_dummy({300, y});
                 launch(field.world, field.rules,
                        {{field.world.tick + y % 3, owner.id}, Weapon::zap, {220, y}, left}, owner);
             }
             roll_right(field);
             field.run(60);
             return dealt(field);
         }},
        {Perk::vampire,
         [](CampaignField& field) {
             field.get<Health>(field.ann).points = 20;
             kill_one_of_a_crowd(field);
             return field.health(field.ann);
         }},
        {Perk::scavenger,
         [](CampaignField& field) {
             Gun& gun = field.get<Arsenal>(field.ann).spare.emplace(Gun{Weapon::smg});
             kill_one_of_a_crowd(field);
             return gun.ammo;
         }},
        {Perk::shrapnel,
         [](CampaignField& field) {
             kill_one_of_a_crowd(field);
             return dealt(field);
         }},
        {Perk::frost,
         [](CampaignField& field) {
             const EntityId brute = field.add(Kind::brute, {600, 144});
             fire_for(field, 1);
             return field.position(brute).x;
         }},
        {Perk::thorns,
         [](CampaignField& field) {
             field.add_dummy({100, 170});
             health_after_a_hit(field, 1);
             return dealt(field);
         }},
        {Perk::medic,
         [](CampaignField& field) {
             const EntityId friend_in_need = field.add({100, 174}, Team::blue);
             field.knock_down(friend_in_need);
             int ticks = 0;
             for (; field.health(friend_in_need) == 0; ++ticks) field.run(1);
             return -ticks;
         }},
        {Perk::ambush,
         [](CampaignField& field) {
             field.add_dummy({400, 144});
             roll_right(field);
             return fire_for(field, 1);
         }},
        {Perk::demolition,
         [](CampaignField& field) {
             field.add_dummy({300, 144});
             field.arm(Weapon::rocket);
             return fire_for(field, 1);
         }},
    };
    return all;
}

void upgrade(CampaignField& field, Perk perk, int levels = 1) {
    for (; levels > 0; --levels) take_upgrade(field.world, field.rules, field.ann, perk);
}

class EveryUpgrade : public testing::TestWithParam<Perk> {};
INSTANTIATE_TEST_SUITE_P(Upgrades, EveryUpgrade, testing::ValuesIn(all_perks),
                         [](const auto& each) { return row_of(each.param).name; });

TEST_P(EveryUpgrade, DoesBetterWithEachLevel) {
    ASSERT_TRUE(trials().contains(GetParam())) << "it needs a trial";
    std::int32_t before = INT32_MIN;
    for (int level = 0; level <= row_of(GetParam()).most; ++level) {
        CampaignField field;
        upgrade(field, GetParam(), level);
        const std::int32_t result = trials().at(GetParam())(field);
        EXPECT_GT(result, before) << "at level " << level;
        before = result;
    }
}

TEST(Upgrades, SecondWindWorksOnce) {
    CampaignField field;
    upgrade(field, Perk::second_wind);
    field.knock_down(field.ann);
    EXPECT_GT(field.health(field.ann), 0);
    field.knock_down(field.ann);
    EXPECT_EQ(field.health(field.ann), 0);
}

TEST(Upgrades, DemolitionSparesItsOwner) {
    CampaignField field;
    upgrade(field, Perk::demolition);
    field.add_dummy({130, 144});
    field.arm(Weapon::rocket);
    EXPECT_GT(fire_for(field, 1), 0);
    EXPECT_EQ(field.damage_to(field.ann), 0);
}

TEST(Upgrades, AMedicGetsMoreFromAHealthPack) {
    CampaignField field;
    upgrade(field, Perk::medic);
    field.get<Health>(field.ann).points = 1;
    field.world.entities.put(
        spawn_actor(field.world, {.kind = Kind::health}, Vec2::pixels(CampaignField::start))
            .value_or(EntityId{}),
        Pickup{});
    field.run(1);
    EXPECT_GT(field.health(field.ann), 1 + field.rules.tuning.map_objects.heal);
}

TEST(Upgrades, CombineSoThatTwinShotsPierceBounceAndSetOffAChainOfShards) {
    CampaignField field;
    for (const Perk perk : {Perk::twin, Perk::pierce, Perk::bounce, Perk::shrapnel, Perk::vampire})
        upgrade(field, perk);
    field.get<Health>(field.ann).points = 1;
    for (int place = 0; place < 25; ++place)
        field.add_dummy({200 + 30 * (place / 5), 84 + 30 * (place % 5)}, 5);
    fire_for(field, 1, left);
    const std::int32_t kills = field.get<Score>(field.ann).frags;
    EXPECT_GT(kills, 15);
    EXPECT_EQ(field.health(field.ann), 1 + kills * field.rules.tuning.of(Perk::vampire));
}

}  // namespace
}  // namespace shrapnel::game
