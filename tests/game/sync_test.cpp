// Every mode, rolled back and replayed at every tick.
#include <gtest/gtest.h>

#include "engine/state/rollback.hpp"
#include "support/memory_files.hpp"
#include "support/seeded_match.hpp"
#include "support/state_hash.hpp"

namespace shrapnel::test {
namespace {

constexpr std::int64_t depth = 7;

// The first tick whose hash changed in a replay, or -1. `meddle` runs after each step.
template <typename Match, typename Meddle>
std::int64_t first_mismatch(Match match, std::int64_t ticks, Meddle meddle) {
    using State = Match::State;
    const auto step = [&](State& world, const Match::Input& input) {
        match.step(world, input);
        meddle(world);
    };
    Rollback<State, typename Match::Input> rollback{{}, match.start(), depth + 1};
    std::vector<std::uint64_t> hashes{0};
    for (Tick tick{1}; tick.count <= ticks; ++tick) {
        rollback.advance(match.next_input(rollback.state(tick - 1)), step);
        hashes.push_back(hash_of(rollback.state(tick)));
        rollback.confirm(std::max(tick - depth, Tick{}), [](State&) { return true; }, step);
        for (const Tick replayed : {rollback.confirmed() + 1, tick}) {
            if (hash_of(rollback.state(replayed)) != hashes[replayed.count]) return replayed.count;
        }
    }
    EXPECT_NE(hashes[hashes.size() / 2], hashes.back());
    return -1;
}

void nudge(game::ball::World& world) {
    world.players[3].body.velocity.x.raw ^= 1;
}
void nudge(game::World& world) {
    world.entities.get<game::Body>(world.entity_of({})).velocity.x.raw ^= 1;
}

class Sync : public testing::TestWithParam<std::size_t> {
protected:
    template <typename Meddle>
    std::int64_t run(const Meddle& meddle) {
        return with_seeded_match(
            MemoryFiles::assets(), static_cast<game::ModeId>(GetParam()), 1,
            [&](auto match) { return first_mismatch(std::move(match), 30 * ticks_per_second, meddle); });
    }
};

TEST_P(Sync, AReplayAtEveryTickGivesTheSameHashes) {
    EXPECT_EQ(run([](auto&) {}), -1);
}

TEST_P(Sync, ACounterThatIsNotSavedIsCaught) {
    EXPECT_GT(run([steps = 0](auto& world) mutable {
                  if (++steps % 1000 == 0) nudge(world);
              }),
              100);
}

INSTANTIATE_TEST_SUITE_P(Modes, Sync, testing::Range<std::size_t>(0, game::mode_names.size()),
                         [](const auto& mode) { return game::mode_names[mode.param]; });

TEST(Revise, ReplaysFromTheFirstWrongTickAndNeverFromTheConfirmedOnes) {
    int steps = 0;
    const auto add = [&](int& sum, int input) {
        sum += input;
        ++steps;
    };
    Rollback<int, int> rollback{{}, 0, 30};
    for (int tick = 0; tick < 10; ++tick) rollback.advance(1, add);
    rollback.confirm(Tick{4});
    steps = 0;
    EXPECT_EQ(rollback.revise([](Tick tick) { return tick.count <= 4 ? 99 : 1; }, add), Tick{11});
    EXPECT_EQ(steps, 0);
    EXPECT_EQ(rollback.revise([](Tick tick) { return tick.count == 8 ? 5 : 1; }, add), Tick{8});
    EXPECT_EQ(steps, 3);
    EXPECT_EQ(rollback.state(Tick{10}), 14);
}

}  // namespace
}  // namespace shrapnel::test
