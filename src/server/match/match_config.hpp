// What a round is played on and with.
#pragma once

#include "content/level.hpp"
#include "content/saved_run.hpp"
#include "game/modes/mode.hpp"
#include "server/match/overrides.hpp"

namespace shrapnel::server {

struct MatchConfig {
    content::LevelPtr level;
    game::Tuning tuning;
    game::ModeId mode = game::ModeId::dm;
    // Set if the rotation chose it: the index of the entry that comes next.
    std::optional<std::size_t> rotation_position{};
    // For the campaign: the run to go on with, if it is not a new one, and the records to beat.
    std::optional<content::SavedRun> saved_run{};
    content::BestRuns best_runs{};
    Overrides overrides{};

    // Says why the mode cannot be played on the map or with the overrides, if it cannot.
    Result<> check() const {
        Settings trial;
        if (auto applied = apply_overrides(overrides, trial); !applied) return applied;
        if (is_campaign(mode) && !level->generated)
            return fail("the campaign makes its own levels; use the map {}", row_of(mode).usual_map);
        const auto playable = mode_of(mode).check_map({.map = level->map, .tuning = tuning});
        if (playable) return {};
        return fail("{}, which the map {} does not have; try the map {}", playable.error(), level->name,
                    row_of(mode).usual_map);
    }
};

}  // namespace shrapnel::server
