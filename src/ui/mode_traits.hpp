// What the screens need to know about a mode. Each answer follows from the mode's row, so a new mode that
// reuses a kind of scoring needs no change in this folder.
#pragma once

#include <algorithm>

#include "game/modes/mode_table.hpp"

namespace shrapnel::ui {

// The frag limit and the time limit apply only to these modes.
constexpr bool counts_frags(game::ModeId mode) {
    return row_of(mode).scoring == game::Scoring::frags || row_of(mode).scoring == game::Scoring::team_frags;
}

constexpr bool counts_goals(game::ModeId mode) {
    return row_of(mode).scoring == game::Scoring::goals;
}

constexpr bool counts_waves(game::ModeId mode) {
    return row_of(mode).scoring == game::Scoring::waves;
}

constexpr bool players_shoot_players(game::ModeId mode) {
    return !is_against_the_horde(mode) && !counts_goals(mode);
}

// The friendly fire setting matters only where players have both teammates and weapons.
constexpr bool has_friendly_fire(game::ModeId mode) {
    return is_against_the_horde(mode) || (is_red_against_blue(mode) && players_shoot_players(mode));
}

// Finds a mode by its name or its title, whichever `column` is. Returns null if there is none.
inline const game::ModeRow* find_mode(const char* game::ModeRow::* column, std::string_view text) {
    const auto row = std::ranges::find(game::mode_table, text, column);
    return row == game::mode_table.end() ? nullptr : &*row;
}

}  // namespace shrapnel::ui
