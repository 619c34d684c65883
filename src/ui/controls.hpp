// From keys and the mouse to a player's controls.
#pragma once

#include "game/usercmd.hpp"
#include "ui/world/camera.hpp"

namespace shrapnel::ui {

class ControlMapper {
public:
    // While `captured`, or without focus, there are none: the keys belong to a menu or another window. What
    // is pressed during that time counts only once it has been released and pressed again.
    std::optional<game::Controls> map(const InputState& input, bool captured, const Camera& camera,
                                      Vec2f player);

private:
    KeySet spoiled_;
    bool was_captured_ = false;
};

}  // namespace shrapnel::ui
