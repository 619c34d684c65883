#include "ui/screens/match/threat_marks.hpp"

#include <cmath>

#include "ui/screens/match/hud_parts.hpp"

namespace shrapnel::ui {

// An attack's arrow is solid and pulses. An aim's arrow is smaller and hollow.
void draw_threat_marks(Widgets& widgets, std::span<const Threat> threats) {
    constexpr Vec2f margin{18, 18};
    const Vec2f own = widgets.model.scene->own.position;
    const auto pulse = static_cast<float>(std::sin(ImGui::GetTime() * 16));
    const ArrowStyle attack{.size = widgets.px(25 + 2 * pulse),
                            .fill = Color::rgb(0xff3b3b),
                            .rim = colors::text,
                            .rim_width = widgets.px(2)};
    const ArrowStyle aim{.size = widgets.px(19),
                         .fill = faded(colors::night, 0.6F),
                         .rim = colors::accent,
                         .rim_width = widgets.px(2.5F)};
    for (const Threat& threat : threats) {
        const Vec2f forward = heading(angle_of(threat.position - own));
        draw_arrow(*ImGui::GetForegroundDrawList(), at_edge_of_view(widgets, own, forward, margin, margin),
                   forward, threat.attacking ? attack : aim);
    }
}

}  // namespace shrapnel::ui
