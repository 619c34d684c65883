// All that frames a round: the countdown, announcements, pings, the pause and the results.
#pragma once

#include "ui/screens/night/countdown.hpp"
#include "ui/screens/night/night_sounds.hpp"

namespace shrapnel::ui {

class NightScreens {
public:
    // Call in every frame, whatever is on show. Returns the sounds to play.
    std::vector<Sound> update(const Model& model, const client::LobbyState* lobby);
    // These two act on keys and clicks only if `takes_input`.
    void draw_over_fight(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                         bool takes_input) const;
    void draw_after_round(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                          bool takes_input) const;

private:
    Countdown countdown_;
    NightSounds sounds_;
    std::optional<Time> results_since_;
};

}  // namespace shrapnel::ui
