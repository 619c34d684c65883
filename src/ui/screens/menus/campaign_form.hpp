// The host's choices for the campaign: a saved run, or the difficulty and the seed of a new one.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// The saved run that sv_run names, or null.
const game::Run* chosen_run(const Widgets& widgets);
// Empties sv_run if its run is no longer saved. The forms then show a new run, and the server would refuse
// the campaign, so this goes before any command that loads it.
void forget_missing_run(Widgets& widgets);

// A new run and the saved ones, as a list of `height` in ImGui's sense, or as a dropdown.
void run_list(Widgets& widgets, float height);
void run_picker(Widgets& widgets);
// Two rows: the difficulty, and the seed with the best run. Those of a saved run cannot be changed.
void run_settings(Widgets& widgets);

}  // namespace shrapnel::ui
