#include "ui/screens/campaign/guide_arrows.hpp"

#include <algorithm>
#include <cmath>

#include "ui/screens/match/hud_parts.hpp"
#include "ui/world/guides.hpp"
#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {
namespace {

struct GuideLook {
    Strip icon;
    Color color;
    std::string label;
};

GuideLook teammate_look(const Guide& guide, const client::LobbyState& lobby) {
    const int suit = lobby.color_of(guide.teammate);
    const std::string name = lobby.tag(guide.teammate).value_or(client::Tag{}).name;
    if (guide.urgent) return {pose::downed.in_row(suit), colors::bad, "Help " + name};
    return {pose::idle.in_row(suit), name_color(suit), name};
}

GuideLook look_of(const Guide& guide, const client::LobbyState& lobby) {
    switch (guide.type) {
        case Guide::Type::teammate: return teammate_look(guide, lobby);
        case Guide::Type::enemy: return {sprite::skull, horde_color, ""};
        case Guide::Type::boss: return {sprite::skull, horde_color, "Boss"};
        case Guide::Type::exit: return {sprite::open_exit, exit_color, "Exit"};
        case Guide::Type::base: return {sprite::flag_stand(guide.team), flag_color(guide.team), "Your base"};
        case Guide::Type::flag: break;
    }
    return {sprite::flag(guide.team), flag_color(guide.team), ""};
}

// Moves a badge inward until it covers none of the others, as it would when the team is together.
Vec2f clear_of(const std::vector<Vec2f>& badges, Vec2f place, Vec2f step) {
    const auto is_covered = [&](Vec2f other) { return length(other - place) < 0.95F * length(step); };
    for (int tries = 0; tries < 3 && std::ranges::any_of(badges, is_covered); ++tries) place = place + step;
    return place;
}

// A badge is round, so that it is not taken for the mark of a threat.
void draw_guide_badge(Widgets& widgets, const GuideLook& look, Vec2f centre, Vec2f forward, bool urgent) {
    const float pulse = urgent ? static_cast<float>(std::abs(std::sin(ImGui::GetTime() * 5))) : 0;
    const float radius = widgets.px(19);
    const ImVec2 place{std::round(centre.x), std::round(centre.y)};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    draw_arrow(
        list, centre + forward * (radius + widgets.px(13 + 5 * pulse)), forward,
        {.size = widgets.px(12), .fill = look.color, .rim = look.color, .rim_width = widgets.px(1.5F)});
    list.AddCircleFilled(place, radius, packed(faded(colors::night, 0.8F)));
    list.AddCircle(place, radius, packed(pulse > 0.7F ? colors::text : look.color), 0, widgets.px(2));
    widgets.sized_icon(look.icon, place, 32);
    const bool below = forward.y < 0.5F;
    widgets.outlined_text(look.label, {place.x, place.y + (below ? radius : -radius)},
                          {0.5F, below ? -0.1F : 1.1F}, look.color, Font::small, widgets.px(130));
}

}  // namespace

// The margins keep the badges clear of the status at the top and of the weapons at the bottom.
void draw_guide_arrows(Widgets& widgets, const client::LobbyState& lobby, const client::Scene& scene) {
    const Vec2f from = focus_of(scene).position;
    std::vector<Vec2f> badges;
    for (const Guide& guide : find_guides(scene, lobby, *widgets.model.camera)) {
        const Vec2f forward = heading(angle_of(guide.position - from));
        const Vec2f edge = at_edge_of_view(widgets, from, forward, {56, 112}, {56, 116});
        badges.push_back(clear_of(badges, edge, forward * -widgets.px(62)));
        draw_guide_badge(widgets, look_of(guide, lobby), badges.back(), forward, guide.urgent);
    }
}

}  // namespace shrapnel::ui
