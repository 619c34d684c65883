// Bots play whole matches with the game's own tuning. bench/balance.cpp prints the figures, over more seeds.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/bot_matches.hpp"
#include "support/seeds.hpp"

namespace shrapnel::test {
namespace {

using game::Skill;
using game::Team;
using game::Weapon;
using testing::AllOf;
using testing::Ge;
using testing::Le;

int wins_on(Skill difficulty, int seeds) {
    int wins = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        SCOPED_TRACE(fmt::format("seed {} on {}", seed, game::skill_names[index_of(difficulty)]));
        const RunOutcome outcome = play_run({.seed = seed, .difficulty = difficulty});
        EXPECT_FALSE(outcome.stuck) << "in level " << outcome.run.level + 1;
        if (!outcome.finished) continue;
        ++wins;
        EXPECT_THAT(outcome.run.seconds, AllOf(Ge(20 * 60), Le(30 * 60)));
    }
    return wins;
}

TEST(CampaignBalance, BotsWinMostOnEasyAndLeastOnHardAndAWinTakesTwentyToThirtyMinutes) {
    if (!plays_every_seed) GTEST_SKIP() << "it takes many whole runs, which sanitizers make too slow";
    constexpr int seeds = 20;
    const int normal = wins_on(Skill::normal, seeds);
    EXPECT_GT(wins_on(Skill::easy, seeds), normal);
    EXPECT_LT(wins_on(Skill::hard, seeds), normal);
}

TEST(CampaignBalance, EveryLevelOfTheSecondLoopCanBeFinishedToo) {
    // They come by way of the first loop, so that they bring its weapons and upgrades.
    constexpr int last = 2 * game::levels_per_loop - 1;
    const RunOutcome outcome = play_run({.first_level = plays_every_seed ? 0 : game::levels_per_loop,
                                         .last_level = plays_every_seed ? last : game::levels_per_loop,
                                         .immortal = true});
    EXPECT_TRUE(outcome.finished) << "level " << outcome.run.level + 1
                                  << (outcome.stuck ? " is stuck" : " is lost");
}

TEST(WeaponBalance, NoWeaponMakesOver35PercentOfTheKillsAndNoneOnTheMapUnder5) {
    if (!plays_every_seed) GTEST_SKIP() << "it takes many kills, which sanitizers make too slow";
    for (const char* map : arenas) {
        auto kills = play_deathmatch(map, 1, 30);
        int total = 0;
        for (const auto& [weapon, count] : kills) total += count;
        ASSERT_GT(total, 500) << map;
        for (const Weapon weapon : game::arena_weapons) {
            const double least = weapon == Weapon::pistol ? 0 : 0.05;
            EXPECT_THAT(1.0 * kills[weapon] / total, AllOf(Ge(least), Le(0.35)))
                << row_of(weapon).name << " on " << map;
        }
    }
}

TEST(WeaponBalance, EveryPickupKillsFasterThanThePistol) {
    const game::Tuning& tuning = shipped_tuning();
    const auto ms_to_kill = [&](Weapon id) {
        const game::WeaponTuning& weapon = tuning.of(id);
        return (tuning.player.health - 1) / (weapon.damage * weapon.pellets) * weapon.interval_ms;
    };
    for (const Weapon weapon : std::span{game::carried_weapons}.subspan(1))
        EXPECT_LT(ms_to_kill(weapon), ms_to_kill(Weapon::pistol) * 3 / 4) << row_of(weapon).name;
}

TEST(FlagBalance, FlagsAreCapturedOnEveryMapAndNeitherSideWinsOver60Percent) {
    const int seeds = plays_every_seed ? 200 : 2;
    for (const char* map : flag_maps) {
        std::map<Team, int> wins;
        for (int seed = 1; seed <= seeds; ++seed) ++wins[play_flags(map, seed).winner];
        EXPECT_EQ(wins[Team::none], 0) << map;
        if (!plays_every_seed) continue;
        EXPECT_LE(std::max(wins[Team::red], wins[Team::blue]), seeds * 60 / 100) << map;
    }
}

TEST(FlagBalance, TwoBotsDecideAMatchToo) {
    for (const char* map : flag_maps) EXPECT_NE(play_flags(map, 1, 2).winner, Team::none) << map;
}

}  // namespace
}  // namespace shrapnel::test
