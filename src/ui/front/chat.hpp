// The chat: a pane in the room, and lines that fade over the match.
#pragma once

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

class Chat {
public:
    // Fills the rest of the current panel.
    void draw_pane(Kit& kit, const client::LobbyState& lobby);
    void draw_overlay(Kit& kit, const client::LobbyState& lobby);

    void open(bool to_team);
    void close() { open_ = false; }
    bool is_open() const { return open_; }

private:
    // True when a line was entered.
    bool draw_input(Kit& kit, const char* hint);

    std::string draft_;
    bool open_ = false;
    bool to_team_ = false;
    int focus_tries_ = 0;
    std::uint64_t scrolled_to_ = 0;
};

}  // namespace shrapnel::ui
