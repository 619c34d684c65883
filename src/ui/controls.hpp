// Maps the keyboard, the mouse and the gamepad to a player's controls.
#pragma once

#include "game/usercmd.hpp"
#include "ui/settings.hpp"
#include "ui/world/camera.hpp"

namespace shrapnel::ui {

struct Intent {
    game::Controls controls;
    Vec2f cursor;  // In window pixels. With a gamepad it is a point ahead of the player.
};

// What a click on the HUD did. Such a click fires no shot.
struct HudClick {
    std::uint8_t upgrade = 0;  // From 1, or 0 if the click was on something else.
};

class ControlMapper {
public:
    explicit ControlMapper(const Settings& settings) : settings_{settings} {}

    // Returns nothing while input is `captured` by a menu, or the window has no focus. A key that is pressed
    // during that time counts only after it has been released and pressed again.
    std::optional<Intent> map(const InputState& input, bool captured, const Camera& camera, Vec2f player,
                              std::optional<HudClick> hud_click = {});

private:
    const Settings& settings_;
    KeySet ignored_keys_;
    bool was_captured_ = false;
    Angle stick_aim_;
};

}  // namespace shrapnel::ui
