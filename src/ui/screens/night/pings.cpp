#include "ui/screens/night/pings.hpp"

#include <cmath>

#include "ui/screens/match/hud_parts.hpp"
#include "ui/screens/night/placard.hpp"

namespace shrapnel::ui {
namespace {

constexpr Duration ping_shown_for = 5s;

Placard placard_at(Widgets& widgets, Vec2f screen, float opacity) {
    return {widgets, {{}, screen * (1 / widgets.px(1))}, opacity};
}

void draw_ping_in_view(Widgets& widgets, const client::PlaceMark& mark, float opacity) {
    const auto age = static_cast<float>(seconds_in(widgets.model.now - mark.time));
    const ImVec2 centre = on_screen(widgets, Vec2f::of(mark.place));
    const Color color = name_color(mark.by.color);
    for (const float phase : {0.0F, 0.5F}) {
        const float spread = std::fmod(age + phase, 1.0F);
        ImGui::GetBackgroundDrawList()->AddCircle(centre, widgets.px(8 + 40 * spread),
                                                  packed(faded(color, opacity * (1 - spread * spread))), 0,
                                                  widgets.px(3));
    }
    const Placard placard = placard_at(widgets, {centre.x, centre.y}, opacity);
    const float drop = 30 * std::max(1 - age / 0.15F, 0.0F);
    placard.icon(sprite::pin, {0, -22 - drop}, 64, color);
    placard.text(mark.by.name, {0, -48 - drop}, {0.5F, 1}, color, Font::small);
}

void draw_ping_at_edge(Widgets& widgets, const client::PlaceMark& mark, float opacity) {
    const Vec2f own = widgets.model.scene->own.position;
    const Vec2f forward = heading(angle_of(Vec2f::of(mark.place) - own));
    const Vec2f tip = at_edge_of_view(widgets, own, forward, {24, 70}, {24, 80});
    const Color color = name_color(mark.by.color);
    draw_arrow(*ImGui::GetBackgroundDrawList(), tip, forward,
               {.size = widgets.px(16), .fill = color, .rim = color, .rim_width = widgets.px(1)});
    const Placard placard = placard_at(widgets, tip - forward * widgets.px(42), opacity);
    placard.icon(sprite::pin, {}, 56, color);
    placard.text(mark.by.name, {0, 20}, top_centre, color, Font::small);
}

}  // namespace

// A stick has no cursor, so it marks a place some way along the aim.
void handle_ping_key(Widgets& widgets) {
    constexpr float stick_reach = 130;
    const Model& model = widgets.model;
    const auto pressed = [&](Key key) {
        return model.input.pressed.has(key) && !model.settings.is_bound_twice(key);
    };
    if (!pressed(model.settings.key(Action::ping)) && !pressed(model.settings.button(Action::ping))) return;
    const client::SceneActor& own = model.scene->own;
    const Point place = rounded(model.input.gamepad ? own.position + heading(own.aim) * stick_reach
                                                    : model.camera->to_world(model.input.cursor));
    widgets.run({"ping_at", std::to_string(place.x), std::to_string(place.y)});
}

void draw_pings(Widgets& widgets, const client::LobbyState& lobby) {
    for (const client::PlaceMark& mark : lobby.marks) {
        const float opacity = opacity_at(widgets.model.now, mark.time, ping_shown_for);
        if (opacity <= 0) continue;
        if (widgets.model.camera->sees(Vec2f::of(mark.place))) {
            draw_ping_in_view(widgets, mark, opacity);
        } else {
            draw_ping_at_edge(widgets, mark, opacity);
        }
    }
}

}  // namespace shrapnel::ui
