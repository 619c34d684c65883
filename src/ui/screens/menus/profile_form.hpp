// The player's name and the colour of their suit, in the lobby and in the room.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class ProfileForm {
public:
    // `lobby` is null unless the player is on a server, whose word on their colour counts.
    void draw(Widgets& widgets, const client::LobbyState* lobby);

private:
    void draw_name(Widgets& widgets, bool on_server);

    std::string name_;
    bool editing_ = false;
};

}  // namespace shrapnel::ui
