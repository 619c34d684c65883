// Whether somebody is at a client's controls.
#pragma once

#include "engine/time.hpp"
#include "game/usercmd.hpp"

namespace shrapnel::server {

struct Activity {
    game::Controls last_controls{};
    bool has_acted = false;  // Since IdlePlayers last looked.
    bool idle = false;
    bool watches_for_idling = false;
    Duration inactive_for{};

    // Only a change counts, so a stuck key does not. Nor does the aim, which moves when the player is pushed.
    void note(game::Controls controls) {
        controls.aim = {};
        has_acted = has_acted || controls != last_controls;
        last_controls = controls;
    }
};

}  // namespace shrapnel::server
