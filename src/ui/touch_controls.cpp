#include "ui/touch_controls.hpp"

#include "ui/world/camera.hpp"
#include "ui/world/minimap.hpp"

namespace shrapnel::ui {
namespace {

using Part = TouchControls::Part;
using Shape = TouchControls::Shape;

bool is_stick(Part part) {
    return part == Part::move || part == Part::aim;
}

// The numbers are for a phone that is 390 units high. A thumb is no larger on a tablet, so they grow little.
std::vector<Shape> shapes_at_rest(const TouchControls::Surface& surface) {
    const Vec2f size = Vec2f::of(surface.size);
    const float unit = std::min(std::min(size.x, size.y) / 390, 1.3F * surface.density);
    const auto at = [&](Vec2f corner, float x, float y) {
        return Vec2f{corner.x * size.x, corner.y * size.y} + Vec2f{x, y} * unit;
    };
    // These lie between the minimap and the clock. An upright screen has no room there, so they are lower.
    const Vec2f minimap{minimap_size.x * Viewport::fit(surface.size).scale().x, 0};
    const auto top_row = [&](float place) {
        return at({1, 0}, -34 - 52 * place, size.x > size.y ? 28 : 170) - minimap;
    };
    std::vector<Shape> shapes{
        {Part::move, "Move", at({0, 1}, 96, -136), 48 * unit},
        {Part::aim, surface.has_weapons ? "Fire" : "Kick", at({1, 1}, -156, -136), 48 * unit},
        {Part::roll, surface.has_weapons ? "Roll" : "Dash", at({1, 1}, -50, -56), 34 * unit},
        {Part::menu, "Menu", top_row(0), 23 * unit},
        {Part::chat, "Chat", top_row(1), 23 * unit},
        {Part::scores, "Score", top_row(2), 23 * unit}};
    if (surface.has_weapons) {
        shapes.push_back({Part::swap, "Swap", at({1, 1}, -44, -132), 27 * unit});
        shapes.push_back({Part::use, "Use", at({1, 1}, -44, -196), 27 * unit});
    }
    return shapes;
}

void hold(InputState& input, Key key, const Finger& finger) {
    if (finger.began) input.pressed.set(key);
    if (!finger.lifted) input.held.set(key);
}

// `push` is at most 1 long.
void use_part(Part part, Vec2f push, const Finger& finger, bool has_weapons, const Settings& settings,
              InputState& input) {
    constexpr float dead_zone = 0.2F;
    constexpr float fire_zone = 0.55F;
    const Vec2f stick = length(push) < dead_zone || finger.lifted ? Vec2f{} : push;
    switch (part) {
        case Part::move: input.left_stick = stick; break;
        case Part::aim:
            input.right_stick = stick;
            if (!has_weapons || length(stick) >= fire_zone)
                hold(input, settings.button(Action::fire), finger);
            break;
        case Part::roll: hold(input, settings.button(Action::roll), finger); break;
        case Part::swap: hold(input, settings.button(Action::swap), finger); break;
        case Part::use: hold(input, settings.button(Action::use), finger); break;
        case Part::scores: hold(input, settings.button(Action::scores), finger); break;
        // These two wait for the finger to lift, so that the same touch does not act in what they open.
        case Part::menu: input.pressed.set(Key::escape, finger.lifted); break;
        case Part::chat: input.pressed.set(settings.key(Action::chat), finger.lifted); break;
    }
}

}  // namespace

void TouchControls::apply(InputState& input, const Surface& surface, const Settings& settings) {
    if (!surface.active || !input.touch) {
        grips_.clear();
        shapes_.clear();
        return;
    }
    // The first finger also acts as the mouse, which is for the menus and must not fire.
    input.held.set(Key::mouse_left, false);
    input.pressed.set(Key::mouse_left, false);
    shapes_ = shapes_at_rest(surface);
    for (const Finger& finger : input.fingers) {
        if (finger.began) grip(finger, input, surface);
        const auto held = grips_.find(finger.id);
        if (held == grips_.end()) continue;
        const auto [part, start] = held->second;
        if (finger.lifted) grips_.erase(held);
        const auto shape = std::ranges::find(shapes_, part, &Shape::part);
        if (shape == shapes_.end()) continue;

        const Vec2f drag = finger.position - start;
        const Vec2f push = drag * (1 / std::max(length(drag), shape->radius));
        if (is_stick(part)) shape->centre = start;
        shape->finger = shape->centre + push * shape->radius;
        use_part(part, push, finger, surface.has_weapons, settings, input);
    }
}

void TouchControls::grip(const Finger& finger, InputState& input, const Surface& surface) {
    constexpr float reach = 1.15F;  // A thumb may miss a button by a little.
    const auto button = std::ranges::find_if(shapes_, [&](const Shape& shape) {
        return !is_stick(shape.part) && length(finger.start - shape.centre) <= reach * shape.radius;
    });
    if (button == shapes_.end() && surface.is_hud_target(finger.start)) {
        input.pressed.set(Key::mouse_left);
        input.cursor_at_click = finger.start;
        input.repeated_click = false;
        return;
    }
    const Part stick = 2 * finger.start.x < static_cast<float>(surface.size.x) ? Part::move : Part::aim;
    const Part part = button == shapes_.end() ? stick : button->part;
    if (std::ranges::none_of(grips_, [&](const auto& entry) { return entry.second.part == part; }))
        grips_[finger.id] = {.part = part, .start = finger.start};
}

const char* TouchControls::label_of(Action action) {
    if (action == Action::fire) return "Fire";
    if (action == Action::roll) return "Roll";
    return action == Action::swap ? "Swap" : "Use";
}

}  // namespace shrapnel::ui
