// One level of the campaign, from its map to its end.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "game/campaign/areas.hpp"
#include "game/campaign/difficulty.hpp"
#include "game/campaign/levels.hpp"
#include "game/campaign/run.hpp"
#include "game/campaign_field.hpp"

namespace shrapnel::game {
namespace {

using enum Run::Stage;

// A level as the mode fills it, with one player in it.
Field level_of(const Run& run) {
    Field field{generate_campaign_map(run.seed, run.level), ModeId::campaign};
    field.world.round.progress.run = run;
    field.enter(Team::blue);
    field.run(1);
    return field;
}

std::multiset<std::tuple<Kind, int, int>> enemies_of(const Field& field) {
    std::multiset<std::tuple<Kind, int, int>> enemies;
    field.world.entities.each<EnemyAi, Actor, Body>(
        [&](EntityId, const EnemyAi&, const Actor& actor, const Body& body) {
            enemies.emplace(actor.kind, body.position.x.round(), body.position.y.round());
        });
    return enemies;
}

TEST(CampaignLevel, EveryOpenTileCanBeReachedPastTheIntactProps) {
    for (int seed = 1; seed <= 100; ++seed) {
        for (int level = 0; level < levels_per_loop; ++level) {
            const auto map = std::make_shared<const Map>(generate_campaign_map(seed, level));
            FlowSources sources{.players = {tile_at(Vec2::pixels(map->spawns.front().position))}};
            for (const MapObject& object : map->map_objects)
                sources.cover.push_back(is_prop(object.kind) ? Cover::all : Cover::nothing);
            FlowField from_start;
            from_start.update(map, sources);
            ASSERT_EQ(std::ssize(from_start.tiles()),
                      std::ranges::count(map->walls, 0) - std::ranges::count(sources.cover, Cover::all))
                << seed << "-" << level;
            ASSERT_EQ(std::ranges::count(map->map_objects, Kind::exit, &MapObject::kind), 1);
            ASSERT_EQ(std::ranges::count(map->map_objects, Kind::chest, &MapObject::kind), 3)
                << seed << "-" << level;
        }
    }
}

TEST(CampaignLevel, TheSameSeedGivesTheSameMapAndEnemies) {
    EXPECT_EQ(generate_campaign_map(7, 6), generate_campaign_map(7, 6));
    EXPECT_NE(generate_campaign_map(7, 6), generate_campaign_map(8, 6));
    EXPECT_NE(generate_campaign_map(7, 6), generate_campaign_map(7, 7));
    Field other{generate_campaign_map(7, 6), ModeId::campaign};
    other.world.rng = Rng{99};
    other.world.round.progress.run = game::Run{.seed = 7, .level = 6};
    other.enter(Team::blue);
    other.run(1);
    EXPECT_EQ(enemies_of(other), enemies_of(level_of({.seed = 7, .level = 6})));
}

TEST(CampaignLevel, EachAreaHasItsOwnEnemiesAndEndsWithItsBoss) {
    std::map<Kind, std::set<Area>> areas_of_kind;
    for (int level = 0; level < levels_per_loop; ++level) {
        int bosses = 0;
        for (const auto& [kind, x, y] : enemies_of(level_of({.seed = 1, .level = level}))) {
            areas_of_kind[kind].insert(area_of(level).id);
            bosses += is_boss(kind) ? 1 : 0;
        }
        EXPECT_EQ(bosses, has_boss(level) ? 1 : 0) << level;
    }
    EXPECT_EQ(areas_of_kind.size(), enemy_kinds - 1);  // All but co-op's boss.
    for (const auto& [kind, areas] : areas_of_kind) EXPECT_EQ(areas.size(), 1) << kind_names[index_of(kind)];
}

TEST(CampaignLevel, NobodyIsAttackedAtTheStart) {
    for (int level = 0; level < levels_per_loop; ++level) {
        Field field = level_of({.seed = 3, .level = level});
        field.run(10 * ticks_per_second);
        EXPECT_EQ(field.health(field.world.entity_of({})), field.rules.tuning.player.health) << level;
    }
}

TEST(CampaignLevel, EnemiesGrowWithTheDifficultyThePartyAndTheLoopButNotWithoutLimit) {
    const Tuning tuning = Field{}.rules.tuning;
    const auto damage = [&](const game::Run& run) { return enemy_damage_percent(tuning, run); };
    EXPECT_LT(damage({.difficulty = Skill::easy}), damage({}));
    EXPECT_LT(damage({}), damage({.difficulty = Skill::hard}));
    EXPECT_LT(damage({}), damage({.level = levels_per_loop}));
    EXPECT_LT(enemy_budget(tuning, {}), enemy_budget(tuning, {.party = 4}));
    EXPECT_EQ(damage({.level = max_level}), damage({}) * max_loop_percent / 100);
}

TEST(CampaignLevel, AChestOpensOnceAndItsLootStays) {
    Field field = level_of({.seed = 1, .party = 4});
    const std::vector<MapObject>& objects = field.rules.map->map_objects;
    const EntityId chest =
        field.thing(std::ranges::find(objects, Kind::chest, &MapObject::kind) - objects.begin());
    field.world.entities.each<EnemyAi>(
        [&](EntityId enemy, const EnemyAi&) { field.world.entities.destroy(enemy); });
    const std::size_t pickups = field.world.entities.count<Pickup>();
    field.get<Body>(field.world.entity_of({})).position = field.get<Body>(chest).position;
    field.run(60 * ticks_per_second);
    EXPECT_EQ(field.health(chest), 0);
    EXPECT_EQ(field.world.entities.count<Pickup>(), pickups + 3);
}

class CampaignTeam : public testing::Test {
protected:
    void clear() {
        field.world.entities.destroy(field.last_enemy);
        field.run(1);
    }

    void go_to_exit(EntityId player) {
        field.get<Body>(player).position = Vec2::pixels(tile_centre(CampaignField::exit_tile));
        field.run(1);
    }

    void take_exit() {
        clear();
        go_to_exit(field.ann);
        go_to_exit(bob);
    }

    CampaignField field;
    EntityId bob = field.add({300, 60}, Team::blue);
};

TEST_F(CampaignTeam, TheExitOpensOnlyWhenTheLevelIsClearAndTakesEverybodyTogether) {
    go_to_exit(field.ann);
    EXPECT_EQ(field.state().stage, clearing);
    clear();
    EXPECT_EQ(field.state().stage, exit_open);
    EXPECT_EQ(field.state().awaited, 1);
    go_to_exit(bob);
    EXPECT_EQ(field.state().stage, upgrading);
}

TEST_F(CampaignTeam, AStragglerIsWaitedForOnlySoLong) {
    clear();
    go_to_exit(field.ann);
    field.run(ticks_of_ms(field.rules.tuning.campaign.exit_ms) - 1);
    EXPECT_EQ(field.state().stage, exit_open);
    field.run(1);
    EXPECT_EQ(field.state().stage, upgrading);
}

TEST_F(CampaignTeam, ABotAtTheExitHurriesNobody) {
    field.world.entities.put(bob, BotAi{});
    clear();
    field.run(120 * ticks_per_second);
    EXPECT_EQ(field.state().stage, exit_open);
    EXPECT_EQ(field.state().awaited, 1);
}

TEST_F(CampaignTeam, EachPicksFromTheirOwnOfferWithNoHurryUntilSomebodyWaits) {
    take_exit();
    field.run(120 * ticks_per_second);
    const Perks anns = field.get<Perks>(field.ann);
    const Perks bobs = field.get<Perks>(bob);
    EXPECT_NE(anns.offer, bobs.offer);
    field.tap(field.ann, {.presses = {.choice = 3}});
    EXPECT_EQ(field.get<Perks>(field.ann).level(anns.offer[2]), 1);
    EXPECT_EQ(field.state().stage, upgrading);
    field.run(ticks_of_ms(field.rules.tuning.campaign.upgrade_ms));
    EXPECT_EQ(field.get<Perks>(bob).level(bobs.offer[0]), 1);
    EXPECT_EQ(field.state().stage, finished);
    EXPECT_FALSE(field.world.round.over);
}

TEST_F(CampaignTeam, ALateJoinerCatchesUpAndNobodyPassesAnUpgradesLimit) {
    field.state().level = 200;
    take_exit();
    for (const EntityId player : {field.ann, bob}) field.hold(player, {.presses = {.choice = 1}});
    EXPECT_TRUE(field.run_until([&] { return field.state().stage == finished; }));
    int unfinished = 0;
    for (const PerkRow& perk : perk_table) {
        EXPECT_LE(field.get<Perks>(bob).level(perk.id), perk.most);
        unfinished += field.get<Perks>(bob).level(perk.id) < perk.most ? 1 : 0;
    }
    EXPECT_EQ(unfinished, 2);
}

TEST_F(CampaignTeam, ADownedPlayerCrawlsAndFiresWeaklyButCannotRoll) {
    field.arm(Weapon::flak);
    field.knock_down(field.ann);
    const EntityId dummy = field.add_dummy({200, 144});
    field.shoot(field.ann, right);
    field.hold(field.ann, {.move_y = 1, .presses = {.roll = true}});
    field.run(ticks_per_second);
    EXPECT_EQ(field.damage_to(dummy), field.rules.tuning.of(Weapon::sidearm).damage);
    EXPECT_NEAR(field.position(field.ann).y, 144 + field.rules.tuning.campaign.crawl_speed, 2);
    EXPECT_EQ(field.get<Arsenal>(field.ann).held.ammo, field.rules.tuning.of(Weapon::flak).ammo);
}

TEST_F(CampaignTeam, ADownedPlayerWatchesAFriendUntilTheyMove) {
    field.knock_down(field.ann);
    field.tap(field.ann, {.presses = {.use = true}});
    EXPECT_EQ(field.get<Spectator>(field.ann).following, field.get<Actor>(bob).id);
    field.tap(field.ann, {.move_x = 1});
    EXPECT_FALSE(field.get<Spectator>(field.ann).following);
}

TEST_F(CampaignTeam, ARevivalCountsForTheHelperAndClearingTheLevelRevivesAll) {
    field.knock_down(field.ann);
    field.get<Body>(bob).position = Vec2::pixels(CampaignField::start + Point{0, 30});
    EXPECT_TRUE(field.run_until([&] { return field.health(field.ann) > 0; }));
    EXPECT_EQ(field.get<Stats>(bob).revives, 1);
    field.knock_down(bob);
    clear();
    EXPECT_GT(field.health(bob), 0);
}

TEST_F(CampaignTeam, TheRunEndsWhenAllAreDownAndKnowsWhatKilledIt) {
    field.knock_down(field.ann);
    EXPECT_FALSE(field.world.round.over);
    field.knock_down(bob);
    EXPECT_TRUE(field.world.round.over);
    EXPECT_EQ(field.world.round.winning_team, Team::horde);
    EXPECT_EQ(enemy_with(field.state().killed_by.value_or(Weapon{})), Kind::mender);
}

TEST_F(CampaignTeam, ARunThatEndsInTheLoopHasWon) {
    field.state().level = levels_per_loop;
    field.knock_down(field.ann);
    field.knock_down(bob);
    EXPECT_EQ(field.world.round.winning_team, Team::blue);
}

TEST_F(CampaignTeam, MarksShowWhereFriendsAndTheLastEnemiesAre) {
    field.knock_down(bob);
    field.run(ticks_between_marks);
    const auto& marks = field.state().marks;
    EXPECT_THAT((std::vector<Mark>{marks.begin(), marks.end()}),
                testing::UnorderedElementsAre(Mark{field.get<Actor>(field.ann).id, {3, 4}},
                                              Mark{field.get<Actor>(bob).id, {9, 1}, true},
                                              Mark{field.get<Actor>(field.last_enemy).id, {25, 0}}));
}

}  // namespace
}  // namespace shrapnel::game
