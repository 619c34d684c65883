// What is written over a running match.
#pragma once

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

// Names and health over the players, the own health, the clock, the standing and the kill feed.
void draw_hud(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match,
              const client::Scene& scene);

// After a round it is the results screen.
void draw_scoreboard(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match);

// Whole seconds until the phase ends, if it does.
std::optional<std::int64_t> seconds_left(const Model& model, const protocol::MatchInfo& match);

}  // namespace shrapnel::ui
