// The click and hover sounds of every control in the menus.
#pragma once

#include "engine/io/devices.hpp"
#include "ui/settings.hpp"
#include "ui/world/art.hpp"

namespace shrapnel::ui {

class MenuSounds {
public:
    MenuSounds(const Art& /*art*/, const Settings& /*settings*/) {}

    // Call this once a frame, after the screens have been drawn.
    void play(Audio auto& /*audio*/, const InputState& /*input*/) {}
};

}  // namespace shrapnel::ui
