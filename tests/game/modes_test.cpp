#include <set>

#include "content/map_library.hpp"
#include "game/field.hpp"
#include "game/terrain/caverns.hpp"
#include "support/seeds.hpp"

namespace shrapnel::game {
namespace {

class Teams : public testing::Test {
protected:
    Field field{{"R..........B", "R..........B"}, ModeId::tdm};
    EntityId ann = field.add({100, 16}, Team::red);
    EntityId bob = field.add({150, 16}, Team::red);
    EntityId cyd = field.add({250, 16}, Team::blue);
};

TEST_F(Teams, ShotsPassFriendsUnlessFriendlyFireIsOn) {
    field.shoot(ann, right);
    field.run(30);
    EXPECT_EQ(field.health(bob), 100);
    EXPECT_EQ(field.health(cyd), 80);
    field.rules.friendly_fire = true;
    field.kill(ann, cyd);
    field.kill(ann, bob);
    EXPECT_EQ(field.health(bob), 0);
    EXPECT_EQ(field.world.round.progress.team_frags[0], 0);
}

TEST_F(Teams, EachReturnsAtItsOwnSpawnsAndTheFragLimitWins) {
    field.world.round.frag_limit = 2;
    field.kill(cyd, ann);
    field.kill(bob, cyd);
    field.run(125);
    EXPECT_EQ(field.position(ann).x, 16);
    EXPECT_EQ(field.position(cyd).x, 368);
    EXPECT_FALSE(field.world.round.over);
    field.kill(cyd, bob);
    EXPECT_EQ(field.world.round.winning_team, Team::blue);
}

TEST_F(Teams, EvenAtTheTimeLimitIsADraw) {
    field.world.round.ends = Tick{5};
    field.run(5);
    EXPECT_TRUE(field.world.round.over);
    EXPECT_EQ(field.world.round.winning_team, Team::none);
}

TEST_F(Teams, ASpectatorCannotBeHitFollowsOnAClickAndFliesOnAKey) {
    field.set_team(cyd, std::nullopt);
    field.shoot(ann, right);
    field.run(30);
    EXPECT_EQ(field.get<Score>(cyd).deaths, 0);
    for (const EntityId followed : {ann, bob, ann}) {
        field.shoot(cyd, right);
        field.run(1);
        EXPECT_EQ(field.position(cyd), field.position(followed));
    }
    field.hold(cyd, {.move_x = 1});
    field.run(10);
    EXPECT_EQ(field.position(cyd).x, 160);
}

class Coop : public testing::Test {
protected:
    // Kills each enemy as it comes, and returns their kinds.
    std::vector<Kind> clear_wave() {
        std::vector<Kind> kinds;
        field.run_until([&] { return progress.enemies > 0; });
        field.run_until([&] {
            if (field.world.entities.count<EnemyAi>() > 0) {
                EntityId enemy;
                field.world.entities.each<EnemyAi>([&](EntityId each, const EnemyAi&) { enemy = each; });
                kinds.push_back(field.get<Actor>(enemy).kind);
                field.kill(ann, enemy);
            }
            return progress.enemies == 0;
        });
        return kinds;
    }

    Field field{open_ground(), ModeId::coop};
    const Progress& progress = field.world.round.progress;
    EntityId ann = field.add({100, 100}, Team::blue);
};

TEST_F(Coop, WavesGrowAndKillingTheBossWithTheLastWins) {
    const std::size_t first = clear_wave().size();
    for (int wave = 2; wave < 6; ++wave)
        EXPECT_THAT(clear_wave(), testing::Not(testing::Contains(Kind::boss)));
    EXPECT_FALSE(field.world.round.over);
    const auto last = clear_wave();
    EXPECT_GT(last.size(), 2 * first);
    EXPECT_EQ(std::ranges::count(last, Kind::boss), 1);
    EXPECT_EQ(field.world.round.winning_team, Team::blue);
}

TEST_F(Coop, MorePlayersMeetMoreEnemies) {
    Field alone = field;
    for (int more = 0; more < 3; ++more) field.enter(Team::blue);
    alone.run(200);
    field.run(200);
    EXPECT_GT(progress.enemies, 2 * alone.world.round.progress.enemies);
}

TEST_F(Coop, AFriendWhoStaysCloseRevivesAndAllDownIsGameOver) {
    field.rules.friendly_fire = true;
    const EntityId bob = field.add({200, 100}, Team::blue);
    field.kill(ann, bob);
    field.run(20);
    field.get<Body>(ann).position.x = 170_px;
    field.run(107);
    EXPECT_EQ(field.health(bob), 0);
    field.run(1);
    EXPECT_EQ(field.health(bob), 50);

    EXPECT_TRUE(field.run_until([&] { return field.world.round.over; }));
    EXPECT_EQ(field.health(ann) + field.health(bob), 0);
    EXPECT_EQ(field.world.round.winning_team, Team::horde);
}

TEST_F(Coop, OneUpgradeOfThreeMayBeChosenAfterAWave) {
    field.tap(ann, {.presses = {.choice = 1}});
    clear_wave();
    EXPECT_EQ(std::set(progress.offer.begin(), progress.offer.end()).size(), 3);
    field.tap(ann, {.presses = {.choice = 2}});
    field.tap(ann, {.presses = {.choice = 3}});
    Perks expected;
    expected.levels[index_of(progress.offer[1])] = 1;
    EXPECT_EQ(field.get<Perks>(ann), expected);
}

TEST(Upgrades, EachImprovesWhatItNames) {
    const auto measure = [](std::optional<Perk> perk) {
        Field field;
        const EntityId ann = field.add({100, 100});
        const EntityId bob = field.add({130, 100});
        if (perk) field.get<Perks>(ann).levels[index_of(*perk)] = 1;
        field.shoot(ann, right);
        const std::int32_t cooldown = field.get<Arsenal>(ann).cooldown;
        field.tap(ann, {.presses = {.roll = true}});
        field.hold(ann, {.move_x = 1});
        field.run(30);
        std::array numbers{100 - field.health(bob), -cooldown, field.get<Body>(ann).velocity.x.raw, 0,
                           -field.get<Roll>(ann).rest};
        field.respawn(ann);
        numbers[index_of(Perk::health)] = field.health(ann);
        return numbers;
    };
    const auto plain = measure(std::nullopt);
    for (std::size_t perk = 0; perk < plain.size(); ++perk) {
        const auto upgraded = measure(static_cast<Perk>(perk));
        for (std::size_t what = 0; what < plain.size(); ++what)
            EXPECT_EQ(upgraded[what] > plain[what], what == perk) << perk << what;
    }
}

// With every barrel and crate standing.
bool is_connected(const Map& map) {
    const Field field{map, ModeId::coop};
    const Terrain ground = terrain_for_bodies(field.world, field.rules);
    FlowField flow_field;
    flow_field.update(field.rules.map,
                      {{tile_at(Vec2::pixels(map.spawns.at(0).position))}, field.world.cover});
    std::size_t open = 0;
    for (int cell = 0; cell < map.size.x * map.size.y; ++cell)
        open += ground.solid({cell % map.size.x, cell / map.size.x}) ? 0 : 1;
    return open > 100 && flow_field.tiles().size() == open;
}

Map shipped_map(const std::string& name) {
    return *content::MapLibrary{test::MemoryFiles::assets(), {"assets/maps"}}.open(name).value()->map;
}

TEST(Maps, TheShippedAndTheGeneratedAreConnected) {
    for (const char* name : {"yard", "pit", "frost", "reactor"})
        EXPECT_TRUE(is_connected(shipped_map(name))) << name;
    for (std::uint32_t seed = 0; seed < 300; ++seed)
        ASSERT_TRUE(is_connected(generate_caverns(seed))) << seed;
    EXPECT_EQ(generate_caverns(7), generate_caverns(7));
    EXPECT_NE(generate_caverns(7), generate_caverns(8));
}

// Null if the round is not over within a quarter of an hour.
std::optional<Round> play_out(Field field, const std::vector<std::pair<Team, Skill>>& bots,
                              std::uint32_t seed) {
    field.world.rng = Rng{seed};
    field.world.round.frag_limit = 15;
    for (const auto& [team, skill] : bots) field.world.entities.put(field.enter(team), BotAi{skill});
    if (!field.run_until([&] { return field.world.round.over; }, 15 * 60 * ticks_per_second))
        return std::nullopt;
    return field.world.round;
}

TEST(Bots, OverAHundredSeedsWinAndLoseCoopAndNeverGetStuck) {
    const std::array made{shipped_map("yard"), shipped_map("pit"), shipped_map("frost"),
                          shipped_map("reactor")};
    constexpr int seeds = test::seed_count(100);
    int wins = 0;
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        Field field{seed % 5 == 0 ? made[seed / 5 % made.size()] : generate_caverns(seed), ModeId::coop};
        field.rules.tuning = shipped_tuning();
        const auto round = play_out(field, {1 + seed % 4, {Team::blue, Skill::normal}}, seed);
        ASSERT_TRUE(round) << seed;
        wins += round->winning_team == Team::blue ? 1 : 0;
    }
    fmt::print("bots won {} of {}\n", wins, seeds);
    if (test::plays_every_seed) {
        EXPECT_GE(wins, 10);
        EXPECT_LE(wins, 90);
    }
}

TEST(Bots, EachSkillBeatsTheOneBelowIt) {
    for (const auto& [better, worse] :
         {std::pair{Skill::normal, Skill::easy}, {Skill::hard, Skill::normal}}) {
        for (const char* name : {"yard", "frost", "reactor"}) {
            const auto round = play_out(
                {shipped_map(name), ModeId::tdm},
                {{Team::red, better}, {Team::red, better}, {Team::blue, worse}, {Team::blue, worse}}, 1);
            EXPECT_EQ(round.value().winning_team, Team::red) << name;
        }
    }
}

}  // namespace
}  // namespace shrapnel::game
