#include "ui/screens/menus/players_panel.hpp"

#include "engine/text.hpp"
#include "ui/screens/menus/forms.hpp"

namespace shrapnel::ui {
namespace {

using client::PlayerRole;

constexpr std::array ban_titles{"10 minutes", "1 hour", "1 day", "1 week", "for ever"};
constexpr std::array ban_minutes{"10", "60", "1440", "10080", "0"};

void draw_vote_pickers(Widgets& widgets) {
    widgets.label("Call a vote");
    ImGui::SetNextItemWidth(widgets.px(250));
    if (const auto map = widgets.combo("##map", "for a map", widgets.model.maps))
        widgets.run({"vote", "map", *map});
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const game::ModeRow* mode = mode_picker(widgets, "for a mode"))
        widgets.run({"vote", "mode", mode->name});
}

}  // namespace

void PlayersPanel::draw_row(Widgets& widgets, const client::Player& player,
                            const client::LobbyState& lobby) const {
    const client::PlayerView& info = player.info;
    const std::string id = std::to_string(game::index_of(info.id));
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    widgets.text(info.name, name_color(lobby.color_of(info.id)));
    ImGui::TableNextColumn();
    widgets.text(info.role == PlayerRole::host ? "host" : fmt::format("{} ms", player.ping), colors::dim);
    ImGui::TableNextColumn();
    if (info.role == PlayerRole::host || info.id == lobby.own_id) return;
    ImGui::PushID(id.c_str());
    if (widgets.model.hosting_port) {
        if (widgets.button(info.muted ? "Unmute" : "Mute", 90))
            widgets.run({info.muted ? "unmute" : "mute", id});
        ImGui::SameLine();
        if (widgets.button("Kick")) widgets.run({"kick", id, reason_});
        ImGui::SameLine();
        if (widgets.button("Ban")) widgets.run({"ban", id, ban_minutes[ban_length_], reason_});
    } else if (widgets.button("Vote to kick")) {
        widgets.run({"vote", "kick", id});
    }
    ImGui::PopID();
}

void PlayersPanel::draw_ban_terms(Widgets& widgets) {
    widgets.label("Ban for");
    ImGui::SetNextItemWidth(widgets.px(150));
    if (const auto title =
            widgets.combo("##length", ban_titles[ban_length_], {ban_titles.begin(), ban_titles.end()}))
        ban_length_ = static_cast<std::size_t>(std::ranges::find(ban_titles, *title) - ban_titles.begin());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    widgets.field("reason", "The reason for a kick or a ban", reason_, 200);
}

bool PlayersPanel::draw(Widgets& widgets, const client::LobbyState& lobby) {
    const Panel panel = widgets.panel("people", {{0.5F, 0.5F}}, {660, 540}, PanelStyle::on_top);
    widgets.heading(fmt::format("PLAYERS ({})", lobby.player_count()));
    ImGui::SetNextItemWidth(-FLT_MIN);
    widgets.field("filter", "Find by name", filter_, client::max_name_bytes);
    std::vector<const client::Player*> listed;
    for (const auto& [id, player] : lobby.players) {
        if (player.info.role != PlayerRole::bot &&
            lower_ascii(player.info.name).find(lower_ascii(filter_)) != std::string::npos)
            listed.push_back(&player);
    }
    const float below = (widgets.model.hosting_port ? 3.3F : 2.3F) * ImGui::GetFrameHeightWithSpacing();
    if (ImGui::BeginTable("people", 3,
                          ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit,
                          {0, -below})) {
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
        ImGuiListClipper rows;
        rows.Begin(static_cast<int>(listed.size()));
        while (rows.Step()) {
            for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row)
                draw_row(widgets, *listed[row], lobby);
        }
        ImGui::EndTable();
    }
    if (widgets.model.hosting_port) draw_ban_terms(widgets);
    draw_vote_pickers(widgets);
    return !widgets.main_button("Done");
}

void draw_vote(Widgets& widgets, const client::VoteView& vote) {
    if (vote.text.empty()) return;
    const Panel panel = widgets.panel("vote", {{0, 0.4F}, {16, 0}}, {280, 0}, PanelStyle::overlay);
    widgets.text(fmt::format("VOTE  •  {} s", vote.seconds_left), colors::accent, Font::small);
    widgets.paragraph(fmt::format("Shall we {}?", vote.text));
    widgets.text(fmt::format("F5 yes: {} of {}", vote.yes, vote.needed), colors::good, Font::small);
    ImGui::SameLine(widgets.px(170));
    widgets.text(fmt::format("F6 no: {}", vote.no), colors::bad, Font::small);
}

}  // namespace shrapnel::ui
