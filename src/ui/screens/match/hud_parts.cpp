#include "ui/screens/match/hud_parts.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::ui {
namespace {

// How far a ray may go along one axis before it leaves the span from `low` to `high`.
float distance_to_edge(float start, float step, float low, float high) {
    if (step == 0) return FLT_MAX;
    return std::max(((step > 0 ? high : low) - start) / step, 0.0F);
}

}  // namespace

void draw_box(ImVec2 corner, ImVec2 size, Color fill, float rim, Color rim_color) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({corner.x - rim, corner.y - rim}, {corner.x + size.x + rim, corner.y + size.y + rim},
                       packed(rim_color));
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(fill));
}

void draw_frame(ImVec2 low, ImVec2 high, float width, Color color) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const float whole = std::max(std::round(width), 1.0F);
    for (const float y : {low.y, high.y - whole})
        list.AddRectFilled({low.x, y}, {high.x, y + whole}, packed(color));
    for (const float x : {low.x, high.x - whole})
        list.AddRectFilled({x, low.y}, {x + whole, high.y}, packed(color));
}

void draw_bar(ImVec2 corner, ImVec2 size, float share, Color color, float rim) {
    draw_box(corner, size, colors::field, rim);
    draw_box(corner, {std::round(size.x * std::min(share, 1.0F)), size.y}, color, 0);
}

void dim_screen(float opacity) {
    ImGui::GetBackgroundDrawList()->AddRectFilled({}, ImGui::GetIO().DisplaySize,
                                                  packed(faded(colors::night, opacity)));
}

void draw_caption(Widgets& widgets, std::string_view text, const Anchor& anchor, Color color, Font font) {
    if (text.empty()) return;
    widgets.text_background(widgets.place(anchor), widgets.measure(text, font), top_centre);
    widgets.outlined_text(text, widgets.place(anchor), top_centre, color, font);
}

std::array<std::string_view, 2> in_two_lines(Widgets& widgets, std::string_view text, Font font,
                                             float width) {
    const std::size_t cut = text.rfind(' ', text.size() / 2 + 2);
    if (cut == std::string_view::npos || widgets.measure(text, font).x <= width) return {text, {}};
    return {text.substr(0, cut), text.substr(cut + 1)};
}

ImVec2 on_screen(const Widgets& widgets, Vec2f world) {
    const Vec2f place = widgets.model.camera->to_screen(Vec2f::of(rounded(world))) *
                        (1 / ImGui::GetIO().DisplayFramebufferScale.x);
    return {place.x, place.y};
}

Vec2f at_edge_of_view(const Widgets& widgets, Vec2f from, Vec2f forward, Vec2f low_margin,
                      Vec2f high_margin) {
    const Camera& camera = *widgets.model.camera;
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const Rect& view = camera.viewport().target;
    const Vec2f low = Vec2f::of(view.corner) * (1 / density) + low_margin * widgets.px(1);
    const Vec2f high = Vec2f::of(view.corner + view.size) * (1 / density) - high_margin * widgets.px(1);
    const Vec2f start = camera.to_screen(from) * (1 / density);
    return start + forward * std::min(distance_to_edge(start.x, forward.x, low.x, high.x),
                                      distance_to_edge(start.y, forward.y, low.y, high.y));
}

void draw_arrow(ImDrawList& list, Vec2f tip, Vec2f forward, const ArrowStyle& style) {
    const Vec2f side{-forward.y, forward.x};
    const auto at = [&](float back, float across) {
        const Vec2f point = tip - forward * (back * style.size) + side * (across * style.size);
        return ImVec2{point.x, point.y};
    };
    list.AddTriangle(at(0, 0), at(1, 0.6F), at(1, -0.6F), packed(colors::night), 2.5F * style.rim_width);
    list.AddTriangleFilled(at(0, 0), at(1, 0.6F), at(1, -0.6F), packed(style.fill));
    list.AddTriangle(at(0, 0), at(1, 0.6F), at(1, -0.6F), packed(style.rim), style.rim_width);
}

}  // namespace shrapnel::ui
