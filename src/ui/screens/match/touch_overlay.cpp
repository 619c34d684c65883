#include "ui/screens/match/touch_overlay.hpp"

namespace shrapnel::ui {

void draw_touch_overlay(Widgets& widgets, const TouchControls& controls) {
    using Part = TouchControls::Part;
    const float to_imgui = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
    const auto place = [&](Vec2f pixels) { return ImVec2{pixels.x * to_imgui, pixels.y * to_imgui}; };
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const TouchControls::Shape& shape : controls.shapes()) {
        const float radius = shape.radius * to_imgui;
        const Color edge = shape.finger ? colors::accent : faded(colors::text, 0.5F);
        list.AddCircleFilled(place(shape.centre), radius, packed(faded(colors::night, 0.35F)));
        list.AddCircle(place(shape.centre), radius, packed(edge), 0, widgets.px(2));
        Vec2f label_centre = shape.centre;
        if (shape.part == Part::move || shape.part == Part::aim) {
            label_centre = shape.finger.value_or(shape.centre);
            list.AddCircleFilled(place(label_centre), radius / 2, packed(faded(edge, 0.5F)));
        }
        widgets.outlined_text(shape.label, place(label_centre), middle, colors::text, Font::small);
    }
}

}  // namespace shrapnel::ui
