// What is written over a running match.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// About the own player and those in view: names, health, weapons, upgrades, and what to do when down.
void draw_hud(Widgets& widgets, const client::LobbyState& lobby, const protocol::MatchInfo& match,
              const client::Scene& scene);

// About the round: the clock, the standing or the wave, and the kill feed.
void draw_standing(Widgets& widgets, const client::LobbyState& lobby, const protocol::MatchInfo& match);

// Its part in ball: the score, the clock and the calls.
void draw_ball_standing(Widgets& widgets, const client::LobbyState& lobby, const protocol::MatchInfo& match);
// After a round it is the results screen.
void draw_scoreboard(Widgets& widgets, const client::LobbyState& lobby, const protocol::MatchInfo& match);

// As minutes and seconds.
std::string clock_text(std::int64_t seconds);
// Whole seconds until `tick`.
std::int64_t seconds_until(const Model& model, const protocol::MatchInfo& match, Tick tick);

}  // namespace shrapnel::ui
