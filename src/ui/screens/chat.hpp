// The chat: a pane in the room, and lines that fade over the match.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class Chat {
public:
    // Fills the rest of the current panel.
    void draw_pane(Widgets& widgets, const client::LobbyState& lobby);
    void draw_overlay(Widgets& widgets, const client::LobbyState& lobby);

    void open(bool to_team);
    void close() { open_ = false; }
    bool is_open() const { return open_; }

private:
    // Returns true when a line was entered.
    bool draw_input(Widgets& widgets, const char* hint);

    std::string draft_;
    bool open_ = false;
    bool to_team_ = false;
    int focus_tries_ = 0;
    std::uint64_t scrolled_to_ = 0;
};

}  // namespace shrapnel::ui
