// Prints how bots fare with assets/tuning.toml. docs/performance.md has its figures.
//
//   balance campaign SEEDS BOTS [DIFFICULTY]
//   balance weapons SEEDS
//   balance flags SEEDS
#include <fmt/ranges.h>

#include <cstdio>

#include "game/campaign/areas.hpp"
#include "support/bot_matches.hpp"

namespace shrapnel::test {
namespace {

using namespace game;

void print_campaign(int seeds, int bots, Skill difficulty) {
    std::vector<int> winning_seconds;
    std::array<int, levels_per_loop> lost_in{};
    int longest_level = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        const RunOutcome outcome = play_run({.seed = seed, .difficulty = difficulty, .bots = bots});
        longest_level = std::max(longest_level, outcome.longest_level_seconds);
        if (outcome.stuck) fmt::print("seed {} is stuck in level {}\n", seed, outcome.run.level + 1);
        if (outcome.finished) {
            winning_seconds.push_back(outcome.run.seconds);
        } else {
            ++lost_in[outcome.run.level];
        }
    }
    std::ranges::sort(winning_seconds);
    fmt::print("{:<6} {} of {} won; lost in each level {}; longest level {} s",
               skill_names[index_of(difficulty)], winning_seconds.size(), seeds, lost_in, longest_level);
    if (!winning_seconds.empty())
        fmt::print("; minutes {:.1f} to {:.1f}, median {:.1f}", winning_seconds.front() / 60.0,
                   winning_seconds.back() / 60.0, winning_seconds[winning_seconds.size() / 2] / 60.0);
    fmt::print("\n");
}

void print_weapons(int seeds, const char* map) {
    std::map<Weapon, int> kills;
    int total = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        for (const auto& [weapon, count] : play_deathmatch(map, seed, 10)) {
            kills[weapon] += count;
            total += count;
        }
    }
    fmt::print("{:<9}{:>6} kills:", map, total);
    for (const auto& [weapon, count] : kills)
        fmt::print(" {} {:.1f}%", row_of(weapon).name, 100.0 * count / total);
    fmt::print("\n");
}

void print_flags(int seeds, const char* map) {
    std::array<int, team_names.size()> wins{};
    int captures = 0;
    int seconds = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        const FlagOutcome outcome = play_flags(map, seed);
        ++wins[index_of(outcome.winner)];
        captures += outcome.captures[0] + outcome.captures[1];
        seconds += outcome.seconds;
    }
    fmt::print("{:<9}red wins {}, blue {}, undecided {}; a match has {:.1f} captures and lasts {} s\n", map,
               wins[index_of(Team::red)], wins[index_of(Team::blue)], wins[index_of(Team::none)],
               1.0 * captures / seeds, seconds / seeds);
}

void print(const std::vector<std::string>& words) {
    const int seeds = std::max(std::stoi(words.at(1)), 1);
    if (words[0] == "campaign") {
        for (const Skill difficulty : {Skill::easy, Skill::normal, Skill::hard}) {
            if (words.size() < 4 || words[3] == skill_names[index_of(difficulty)])
                print_campaign(seeds, std::clamp(std::stoi(words.at(2)), 1, Run::max_party), difficulty);
        }

    } else if (words[0] == "weapons") {
        for (const char* map : arenas) print_weapons(seeds, map);
    } else {
        for (const char* map : flag_maps) print_flags(seeds, map);
    }
}

}  // namespace
}  // namespace shrapnel::test

int main(int count, char** arguments) try {
    shrapnel::test::print({arguments + 1, arguments + count});
} catch (const std::exception&) {
    std::fputs("usage: balance campaign SEEDS BOTS [DIFFICULTY], or balance weapons|flags SEEDS\n", stderr);
    return 2;
}
