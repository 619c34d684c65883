// What a player sees of host migration: the question whether they would take over, and why play has stopped.
#pragma once

#include "ui/screens/answer_buttons.hpp"

namespace shrapnel::ui {

class MigrationNotices {
public:
    // Returns true if a question is on show, which then has the keys of a vote, unless `takes_keys` is false.
    bool draw(Widgets& widgets, const client::LobbyState& lobby, bool takes_keys, bool over_fight);

    // Whether a notice says why nothing moves.
    static bool explains_stop(const Model& model, const client::LobbyState& lobby);

private:
    bool draw_offer(Widgets& widgets, std::optional<Answer> pressed, bool over_fight);

    std::optional<Time> offer_shown_since_;
};

}  // namespace shrapnel::ui
