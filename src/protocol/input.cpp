#include "protocol/input.hpp"

namespace shrapnel::protocol {
namespace {

UsercmdDelta::Keys keys_of(const game::Controls& controls) {
    return {controls.move_x, controls.move_y, controls.fire};
}

std::optional<game::ViewTime> expected_view(const game::Usercmd& before) {
    if (!before.view) return std::nullopt;
    return before.view->advanced();
}

// A span of zero means no view. A view that is too old to encode is also sent as none.
RelativeView relative(const std::optional<game::ViewTime>& view, Tick tick) {
    if (!view || view->from > tick || tick - view->from > RelativeView::max_age) return {.span = 0};
    return {static_cast<std::int32_t>(tick - view->from), view->span, view->steps};
}

std::optional<game::ViewTime> absolute(const RelativeView& view, Tick tick) {
    if (view.span == 0) return std::nullopt;
    return game::ViewTime{tick - view.age, view.span, view.steps};
}

}  // namespace

UsercmdDelta diff(const game::Usercmd& before, const game::Usercmd& usercmd, Tick tick) {
    UsercmdDelta delta;
    if (keys_of(usercmd.controls) != keys_of(before.controls)) delta.keys = keys_of(usercmd.controls);
    if (usercmd.controls.aim != before.controls.aim) delta.turn = usercmd.controls.aim - before.controls.aim;
    if (usercmd.view != expected_view(before)) delta.view = relative(usercmd.view, tick);
    if (usercmd.controls.presses != game::Presses{}) delta.presses = usercmd.controls.presses;
    return delta;
}

game::Usercmd patch(const game::Usercmd& before, const UsercmdDelta& delta, Tick tick) {
    const UsercmdDelta::Keys keys = delta.keys.value_or(keys_of(before.controls));
    return {.controls = {.move_x = keys.move_x,
                         .move_y = keys.move_y,
                         .aim = before.controls.aim + delta.turn.value_or(0),
                         .fire = keys.fire,
                         .presses = delta.presses.value_or(game::Presses{})},
            .view = delta.view ? absolute(*delta.view, tick) : expected_view(before)};
}

}  // namespace shrapnel::protocol
