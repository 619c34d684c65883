// Two sticks and some buttons on a touch screen. They are turned into the input that a gamepad would give.
//
// A stick has its centre wherever a thumb comes down: on the left half to move, on the right half to aim.
// Pushing the right one far enough also fires.
#pragma once

#include <functional>
#include <map>

#include "ui/settings.hpp"

namespace shrapnel::ui {

class TouchControls {
public:
    enum class Part : std::uint8_t { move, aim, roll, swap, use, menu, chat, scores };

    // Positions and sizes are in the renderer's pixels.
    struct Shape {
        Part part{};
        const char* label = "";
        Vec2f centre;
        float radius = 0;
        std::optional<Vec2f> finger{};  // While it is held. A stick's lies within its radius.
    };

    struct Surface {
        Point size{1, 1};
        float density = 1;
        bool active = false;      // The fight is in view, and no menu takes the input.
        bool has_weapons = true;  // Without them, any touch on the right half fires, and nothing is swapped.
        // Whether the HUD takes a tap at this place.
        std::function<bool(Vec2f)> is_hud_target = [](Vec2f) { return false; };
    };

    // Call once a frame, before the input is used.
    void apply(InputState& input, const Surface& surface, const Settings& settings);
    // What to draw. Empty unless the surface is active and was touched last.
    const std::vector<Shape>& shapes() const { return shapes_; }
    // The part that does an action, for the HUD's hints.
    static const char* label_of(Action action);

private:
    struct Grip {
        Part part{};
        Vec2f start;
    };

    void grip(const Finger& finger, InputState& input, const Surface& surface);

    std::map<std::int64_t, Grip> grips_;  // By the finger's id.
    std::vector<Shape> shapes_;
};

}  // namespace shrapnel::ui
