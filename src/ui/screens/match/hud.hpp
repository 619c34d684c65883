// The head-up display, which is drawn over a running match.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Draws the state of the own player and of those in view: names, health, weapons, upgrades, and what to do
// when down.
void draw_hud(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
              const client::Scene& scene);

// Draws the state of the round: the clock, the score, the wave or the level, and the kill feed.
void draw_round_status(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match);

// The part of `draw_round_status` for a match of goals: the score, the clock and the announcements.
void draw_ball_status(Widgets& widgets, const client::LobbyState& lobby);
// After a round, the scoreboard is also the results screen.
void draw_scoreboard(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match);

// Formats a time as minutes and seconds.
std::string clock_text(std::int64_t seconds);
// The seconds until `tick`, rounded up.
std::int64_t seconds_until(const Model& model, const client::MatchView& match, Tick tick);
// Such as "starts in 3 seconds".
std::string countdown_text(const Model& model, const client::MatchView& match, Tick tick);

}  // namespace shrapnel::ui
