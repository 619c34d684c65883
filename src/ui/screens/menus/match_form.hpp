// The host's settings for the next match. A form shows only those that apply to the chosen mode.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// The mode that sv_mode names.
const game::ModeRow& chosen_mode(const Widgets& widgets);
// Asks for a change to `mode`, on a map that suits it.
void choose_mode(Widgets& widgets, const game::ModeRow& mode);

// For the lobby, where the mode has been picked already. It fills the rest of the panel.
void lobby_match_form(Widgets& widgets);
// For the room: a list of the modes too, in fewer rows.
void room_match_form(Widgets& widgets);

// Whether a number of frags or captures and the time limit end its rounds.
constexpr bool has_limits(game::ModeId mode) {
    const game::Scoring scoring = row_of(mode).scoring;
    return scoring == game::Scoring::frags || scoring == game::Scoring::team_frags ||
           scoring == game::Scoring::captures;
}

// The number that wins a round of a mode that has limits.
struct ScoreLimit {
    const char* variable = nullptr;
    const char* noun = nullptr;
    const char* label = nullptr;
    int slider_max = 0;
};
ScoreLimit score_limit_of(game::ModeId mode);

}  // namespace shrapnel::ui
