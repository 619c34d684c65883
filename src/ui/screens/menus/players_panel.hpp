// The players panel: who is here, what a host or a moderator can do about them, the bans in force, and the
// votes that anyone can call.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class PlayersPanel {
public:
    // Returns false once the panel has been closed.
    bool draw(Widgets& widgets, const client::LobbyState& lobby);
    bool shows_bans() const { return shows_bans_; }

private:
    void draw_header(Widgets& widgets, const client::LobbyState& lobby);
    void draw_players(Widgets& widgets, const client::LobbyState& lobby);
    void draw_bans(Widgets& widgets) const;
    void draw_row(Widgets& widgets, const client::Player& player, const client::LobbyState& lobby) const;
    void draw_ban_terms(Widgets& widgets);

    bool shows_bans_ = false;
    std::string filter_;
    std::string reason_;
    std::size_t ban_length_ = 1;
    bool bans_address_ = false;
};

}  // namespace shrapnel::ui
