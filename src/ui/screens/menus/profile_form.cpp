#include "ui/screens/menus/profile_form.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

bool is_worn_by_another(const client::LobbyState& lobby, int color) {
    return std::ranges::any_of(lobby.players, [&](const auto& entry) {
        const client::PlayerView& info = entry.second.info;
        return info.id != lobby.own_id && info.role != client::PlayerRole::bot && info.color == color;
    });
}

void draw_swatches(Widgets& widgets, int chosen, const client::LobbyState* lobby) {
    for (int color = 0; color < client::suit_count; ++color) {
        ImGui::PushID(color);
        if (color > 0) ImGui::SameLine(0, widgets.px(4));
        if (ImGui::ColorButton("##suit", ImGui::ColorConvertU32ToFloat4(packed(suit_colors[color])),
                               ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                               widgets.px({22, 22}))) {
            widgets.run({"set", "color", std::to_string(color)});
        }
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImVec2 low = ImGui::GetItemRectMin();
        const ImVec2 high = ImGui::GetItemRectMax();
        if (color == chosen) {
            list.AddRect(low, high, packed(colors::text), widgets.px(3), 0, widgets.px(3));
        } else if (lobby && is_worn_by_another(*lobby, color)) {
            list.AddLine({low.x, high.y}, {high.x, low.y}, packed(colors::night), widgets.px(3));
        }
        ImGui::PopID();
    }
}

}  // namespace

void ProfileForm::draw(Widgets& widgets, const client::LobbyState* lobby) {
    const client::Player* own = lobby ? lobby->find(lobby->own_id) : nullptr;
    const int color =
        own ? own->info.color : static_cast<int>(parse_integer(widgets.value("color")).value_or(0));
    widgets.player_icon(color, 64);
    ImGui::SameLine(widgets.px(100));
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(-FLT_MIN);
    draw_name(widgets, lobby != nullptr);
    draw_swatches(widgets, color, lobby);
    ImGui::EndGroup();
}

// A server announces each new name, so there the name is set only when the field loses the focus.
void ProfileForm::draw_name(Widgets& widgets, bool on_server) {
    if (!editing_) name_ = widgets.value("name");
    widgets.field("name", "Your name", name_, client::max_name_bytes);
    editing_ = ImGui::IsItemActive();
    if (name_ != widgets.value("name") && !(on_server && editing_)) widgets.run({"set", "name", name_});
}

}  // namespace shrapnel::ui
