// The vote that is under way, and the ways to answer it.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Draws nothing unless a vote is under way. Over the fight the box is translucent, since the player may walk
// beneath it.
void draw_vote(Widgets& widgets, const client::VoteView& vote, bool over_fight);
// Answers with F5 and F6 or, while there is a vote, with a gamepad's stick buttons.
void handle_vote_keys(Widgets& widgets, const client::VoteView& vote);

}  // namespace shrapnel::ui
