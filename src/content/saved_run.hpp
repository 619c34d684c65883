// A campaign run as it stands between two levels, and the file that holds it. docs/campaign.md has the
// format.
#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"
#include "game/campaign/run.hpp"

namespace shrapnel::content {

struct SavedRun {
    static constexpr std::size_t max_members = 64;

    struct Member {
        std::string key;  // A person's public key, in hexadecimal. A bot has none.
        std::string name;
        game::Loadout loadout;
        game::Score score;
        game::Stats stats;

        bool operator==(const Member&) const = default;
    };

    game::Run run;  // At the start of the level that is played next.
    std::vector<Member> members{};
    std::int64_t saved_at = 0;  // In seconds since 1970.

    bool operator==(const SavedRun&) const = default;
};

// The most levels that a run has finished, on each difficulty.
using BestRuns = std::array<std::int32_t, game::skill_names.size()>;

// Such as "4711-normal". It names the file, so a run replaces an earlier one of the same seed and difficulty.
std::string name_of(const game::Run& run);

std::string format_saved_run(const SavedRun& saved);
Result<SavedRun> parse_saved_run(std::string_view bytes);

std::string format_best_runs(const BestRuns& best);
Result<BestRuns> parse_best_runs(std::string_view bytes);

}  // namespace shrapnel::content
