#include "ui/screens/match/threat_marks.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::ui {
namespace {

// How far a ray may go along one axis before it leaves the span from `low` to `high`.
float distance_to_edge(float start, float step, float low, float high) {
    if (step == 0) return FLT_MAX;
    return std::max(((step > 0 ? high : low) - start) / step, 0.0F);
}

void draw_arrow(Vec2f tip, Vec2f forward, float size, Color fill, Color rim, float rim_width) {
    const Vec2f side{-forward.y, forward.x};
    const auto at = [&](float back, float across) {
        const Vec2f point = tip - forward * (back * size) + side * (across * size);
        return ImVec2{point.x, point.y};
    };
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddTriangle(at(0, 0), at(1, 0.6F), at(1, -0.6F), packed(colors::night), 2.5F * rim_width);
    list.AddTriangleFilled(at(0, 0), at(1, 0.6F), at(1, -0.6F), packed(fill));
    list.AddTriangle(at(0, 0), at(1, 0.6F), at(1, -0.6F), packed(rim), rim_width);
}

}  // namespace

// An attack's arrow is solid and pulses. An aim's arrow is smaller and hollow.
void draw_threat_marks(Widgets& widgets, std::span<const Threat> threats) {
    const Camera& camera = *widgets.model.camera;
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const Rect& view = camera.viewport().target;
    const Vec2f inset{widgets.px(18), widgets.px(18)};
    const Vec2f low = Vec2f::of(view.corner) * (1 / density) + inset;
    const Vec2f high = Vec2f::of(view.corner + view.size) * (1 / density) - inset;
    const Vec2f own = widgets.model.scene->own.position;
    const Vec2f start = camera.to_screen(own) * (1 / density);
    const auto pulse = static_cast<float>(std::sin(ImGui::GetTime() * 16));
    for (const Threat& threat : threats) {
        const Vec2f forward = heading(angle_of(threat.position - own));
        const Vec2f tip = start + forward * std::min(distance_to_edge(start.x, forward.x, low.x, high.x),
                                                     distance_to_edge(start.y, forward.y, low.y, high.y));
        if (threat.attacking) {
            draw_arrow(tip, forward, widgets.px(25 + 2 * pulse), Color::rgb(0xff3b3b), colors::text,
                       widgets.px(2));
        } else {
            draw_arrow(tip, forward, widgets.px(19), faded(colors::night, 0.6F), colors::accent,
                       widgets.px(2.5F));
        }
    }
}

}  // namespace shrapnel::ui
