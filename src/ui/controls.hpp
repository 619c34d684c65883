// From keys, the mouse and the gamepad to a player's controls.
#pragma once

#include "game/usercmd.hpp"
#include "ui/settings.hpp"
#include "ui/world/camera.hpp"

namespace shrapnel::ui {

struct Intent {
    game::Controls controls;
    Vec2f cursor;  // In the window. With a gamepad, a point ahead of the player.
};

class ControlMapper {
public:
    explicit ControlMapper(const Settings& settings) : settings_{settings} {}

    // While `captured`, or without focus, there is none: the keys belong to a menu or another window. What
    // is pressed during that time counts only once it has been released and pressed again.
    std::optional<Intent> map(const InputState& input, bool captured, const Camera& camera, Vec2f player);

private:
    const Settings& settings_;
    KeySet spoiled_;
    bool was_captured_ = false;
    Angle stick_aim_;
};

}  // namespace shrapnel::ui
