// The players panel: who is here, what a host can do about them, and the votes that anyone can call.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class PlayersPanel {
public:
    // Returns false once the panel has been closed.
    bool draw(Widgets& widgets, const client::LobbyState& lobby);

private:
    void draw_row(Widgets& widgets, const client::Player& player, const client::LobbyState& lobby) const;
    void draw_ban_terms(Widgets& widgets);

    std::string filter_;
    std::string reason_;
    std::size_t ban_length_ = 1;
};

// Draws the vote that is under way, if there is one.
void draw_vote(Widgets& widgets, const client::VoteView& vote);

}  // namespace shrapnel::ui
