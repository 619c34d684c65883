#include "ui/controls.hpp"

#include <algorithm>
#include <utility>

#include "game/movement.hpp"

namespace shrapnel::ui {
namespace {

KeySet without_moves(KeySet keys, const Settings& settings) {
    for (const Action move : {Action::up, Action::down, Action::left, Action::right})
        keys.set(settings.key(move), false);
    for (const Key arrow : {Key::up, Key::down, Key::left, Key::right}) keys.set(arrow, false);
    return keys;
}

}  // namespace

std::optional<Intent> ControlMapper::map(const InputState& input, bool captured, const Camera& camera,
                                         Vec2f player, std::optional<HudClick> hud_click) {
    captured = captured || !input.focused;
    if (captured) {
        ignored_keys_ = ignored_keys_ | input.pressed;
    } else if (was_captured_) {
        // The click that closes a menu or focuses the window arrives in the poll that ends the capture. A key
        // for moving that arrives with it is meant for the game.
        ignored_keys_ = ignored_keys_ | without_moves(input.pressed, settings_);
    }
    was_captured_ = captured;
    if (hud_click) ignored_keys_.set(Key::mouse_left);
    const auto any_in = [&](const KeySet& keys, std::initializer_list<Key> choices) {
        return std::ranges::any_of(choices,
                                   [&](Key key) { return keys.has(key) && !ignored_keys_.has(key); });
    };
    const auto down = [&](Action action, Key other) {
        return any_in(input.held | input.pressed, {settings_.key(action), other}) ? 1 : 0;
    };
    const auto pressed = [&](Action action) {
        return any_in(input.pressed, {settings_.key(action), settings_.button(action)});
    };
    // A spare button doubles for an action until it is bound to one.
    const auto spare_pressed = [&](Key key) {
        return !settings_.is_bound(key) && any_in(input.pressed, {key});
    };

    game::Controls controls{
        .move_x = static_cast<std::int8_t>(down(Action::right, Key::right) - down(Action::left, Key::left)),
        .move_y = static_cast<std::int8_t>(down(Action::down, Key::down) - down(Action::up, Key::up)),
        .fire = down(Action::fire, settings_.button(Action::fire)) == 1};
    controls.presses = {
        .roll = pressed(Action::roll) || spare_pressed(Key::pad_left_bumper) || spare_pressed(Key::pad_a),
        .swap = pressed(Action::swap) || spare_pressed(Key::pad_right_bumper),
        .use = pressed(Action::use)};
    if (hud_click) controls.presses.choice = hud_click->upgrade;
    if (any_in(input.pressed, {Key::one, Key::pad_left})) controls.presses.choice = 1;
    if (any_in(input.pressed, {Key::two, Key::pad_up})) controls.presses.choice = 2;
    if (any_in(input.pressed, {Key::three, Key::pad_right})) controls.presses.choice = 3;
    if (input.left_stick != Vec2f{}) game::steer(controls, angle_of(input.left_stick));
    if (input.right_stick != Vec2f{}) stick_aim_ = angle_of(input.right_stick);

    const Vec2f cursor = input.pressed.has(Key::mouse_left) ? input.cursor_at_click : input.cursor;
    const bool aims_with_stick = input.gamepad || input.touch;
    controls.aim = aims_with_stick ? stick_aim_ : angle_of(camera.to_world(cursor) - player);
    ignored_keys_ = ignored_keys_ & input.held;
    if (captured) return std::nullopt;
    return Intent{controls, aims_with_stick ? camera.to_screen(player + Vec2f::of(camera.shake_offset()) +
                                                               heading(stick_aim_) * 90)
                                            : input.cursor};
}

}  // namespace shrapnel::ui
