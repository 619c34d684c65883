// How well the bots play ball, measured over seeded matches between equals.
#include <gmock/gmock.h>

#include "support/memory_files.hpp"
#include "support/seeded_match.hpp"

namespace shrapnel::game::ball {
namespace {

struct BotFigures {
    int goals = 0;
    int own_goals = 0;  // The side that conceded touched the ball last.
    // For each kick-off, the ticks from the whistle until the ball is a tile from the centre spot.
    std::vector<int> kick_offs;
};

void play_bot_match(const Rules& rules, std::size_t players, Skill skill, std::uint64_t seed,
                    BotFigures& figures) {
    test::SeededBall match{rules, seed};
    match.skills = {skill, skill};
    World world = match.start();
    bool at_centre = false;
    while (world.played < 90 * ticks_per_second) {
        const World before = world;
        Inputs inputs = match.next_input(world);
        for (std::size_t seat = players; seat < seats; ++seat) inputs[seat] = {};
        match.step(world, inputs);

        if (before.stage == Stage::countdown && world.stage == Stage::play) {
            figures.kick_offs.push_back(0);
            at_centre = true;
        }
        at_centre = at_centre && within(world.ball.position - match.pitch.centre, Fixed::pixels(tile_pixels));
        if (at_centre) ++figures.kick_offs.back();
        if (world.score == before.score) continue;
        ++figures.goals;
        const std::size_t side = side_of(world.last_touch);
        if (world.score[side] == before.score[side]) ++figures.own_goals;
    }
}

class BallBots : public testing::TestWithParam<std::tuple<std::size_t, Skill>> {};

TEST_P(BallBots, GetTheBallMovingAtKickOffAndScoreFewOwnGoals) {
    constexpr int matches = 20;
    const auto [players, skill] = GetParam();
    const Rules rules = test::rules_of(test::MemoryFiles::assets(), ModeId::ball);
    BotFigures figures;
    for (std::uint64_t seed = 0; seed < matches; ++seed) play_bot_match(rules, players, skill, seed, figures);

    std::ranges::sort(figures.kick_offs);
    const int median = figures.kick_offs[figures.kick_offs.size() / 2];
    const int longest = figures.kick_offs.back();
    fmt::print("{} players, skill {}: {} goals, {}% own; kick-offs last {} ticks, at most {}\n", players,
               index_of(skill), figures.goals, 100 * figures.own_goals / std::max(figures.goals, 1), median,
               longest);
    EXPECT_GE(figures.goals, matches);
    EXPECT_LT(3 * figures.own_goals, figures.goals);
    EXPECT_LT(median, 3 * ticks_per_second / 2);
    EXPECT_LT(longest, 3 * ticks_per_second);
}

INSTANTIATE_TEST_SUITE_P(EachSizeAndSkill, BallBots,
                         testing::Combine(testing::Values(std::size_t{2}, seats),
                                          testing::Values(Skill::easy, Skill::normal, Skill::hard)));

}  // namespace
}  // namespace shrapnel::game::ball
