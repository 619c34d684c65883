// The screen after a round. It needs the window's room at a scale of 100% or less.
//
//              outcome
//     [ a campaign's run           ]
//     [ scores        ] [ map vote ]
//     [ awards        ] [ tally    ]
#pragma once

#include "ui/screens/night/placard.hpp"

namespace shrapnel::ui {

// The vote takes clicks and keys only if `takes_input`.
void draw_results(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                  bool takes_input);

// Its parts, each drawn from the placard's origin.
inline constexpr float run_summary_height = 166;
void draw_run_summary(const Placard& placard, const game::Run& run, float width);
float map_vote_height(const client::BallotView& ballot);
void draw_map_vote(const Placard& placard, const client::BallotView& ballot, const client::MatchView& match,
                   Vec2f size, bool takes_input);
void draw_results_table(const Placard& placard, const client::LobbyState& lobby, game::ModeId mode,
                        Vec2f size);
// The height at which the table is neither cramped nor cut short.
float results_table_height(const client::LobbyState& lobby);

}  // namespace shrapnel::ui
