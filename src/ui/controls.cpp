#include "ui/controls.hpp"

#include <utility>

namespace shrapnel::ui {

std::optional<game::Controls> ControlMapper::map(const InputState& input, bool captured, const Camera& camera,
                                                 Vec2f player) {
    captured = captured || !input.focused;
    // The click that closes a menu or gives the window its focus falls in the poll that ends the capture.
    if (std::exchange(was_captured_, captured) || captured) spoiled_ = spoiled_ | input.pressed;
    const KeySet down = input.held | input.pressed;
    const auto is_down = [&](Key key) { return down.has(key) && !spoiled_.has(key); };
    const auto axis = [&](Key less, Key also_less, Key more, Key also_more) {
        return static_cast<std::int8_t>((is_down(more) || is_down(also_more) ? 1 : 0) -
                                        (is_down(less) || is_down(also_less) ? 1 : 0));
    };
    const Vec2f cursor = input.pressed.has(Key::mouse_left) ? input.cursor_at_click : input.cursor;
    const game::Controls controls{axis(Key::a, Key::left, Key::d, Key::right),
                                  axis(Key::w, Key::up, Key::s, Key::down),
                                  angle_of(camera.to_world(cursor) - player), is_down(Key::mouse_left)};
    spoiled_ = spoiled_ & input.held;
    if (captured) return std::nullopt;
    return controls;
}

}  // namespace shrapnel::ui
