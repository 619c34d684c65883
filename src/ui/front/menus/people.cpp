#include "ui/front/menus/people.hpp"

#include "engine/text.hpp"
#include "ui/front/menus/forms.hpp"

namespace shrapnel::ui {
namespace {

using client::Standing;

constexpr std::array ban_titles{"10 minutes", "1 hour", "1 day", "1 week", "for ever"};
constexpr std::array ban_minutes{"10", "60", "1440", "10080", "0"};

void draw_motions(Kit& kit) {
    kit.label("Call a vote");
    ImGui::SetNextItemWidth(kit.px(250));
    if (const auto map = kit.combo("##map", "for a map", kit.model.maps)) kit.run({"vote", "map", *map});
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto title = kit.combo("##mode", "for a mode", {mode_titles.begin(), mode_titles.end()}))
        kit.run(
            {"vote", "mode", game::mode_names[std::ranges::find(mode_titles, *title) - mode_titles.begin()]});
}

}  // namespace

void People::draw_row(Kit& kit, const client::Player& player, const client::LobbyState& lobby) const {
    const protocol::PlayerInfo& info = player.info;
    const std::string id = std::to_string(game::index_of(info.id));
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    kit.text(info.name, name_color(lobby.color_of(info.id)));
    ImGui::TableNextColumn();
    kit.text(info.standing == Standing::host ? "host" : fmt::format("{} ms", player.ping), ink::dim);
    ImGui::TableNextColumn();
    if (info.standing == Standing::host || info.id == lobby.own_id) return;
    ImGui::PushID(id.c_str());
    if (kit.model.hosting_port) {
        if (kit.button(info.muted ? "Unmute" : "Mute", 90)) kit.run({info.muted ? "unmute" : "mute", id});
        ImGui::SameLine();
        if (kit.button("Kick")) kit.run({"kick", id, reason_});
        ImGui::SameLine();
        if (kit.button("Ban")) kit.run({"ban", id, ban_minutes[ban_length_], reason_});
    } else if (kit.button("Vote to kick")) {
        kit.run({"vote", "kick", id});
    }
    ImGui::PopID();
}

void People::draw_ban_terms(Kit& kit) {
    kit.label("Ban for");
    ImGui::SetNextItemWidth(kit.px(150));
    if (const auto title =
            kit.combo("##length", ban_titles[ban_length_], {ban_titles.begin(), ban_titles.end()}))
        ban_length_ = static_cast<std::size_t>(std::ranges::find(ban_titles, *title) - ban_titles.begin());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    kit.field("reason", "The reason for a kick or a ban", reason_, 200);
}

bool People::draw(Kit& kit, const client::LobbyState& lobby) {
    const Panel panel = kit.panel("people", {{0.5F, 0.5F}}, {660, 540}, PanelStyle::on_top);
    kit.heading(fmt::format("PLAYERS ({})", lobby.player_count()));
    ImGui::SetNextItemWidth(-FLT_MIN);
    kit.field("filter", "Find by name", filter_, protocol::max_name_bytes);
    std::vector<const client::Player*> listed;
    for (const auto& [id, player] : lobby.players) {
        if (player.info.standing != Standing::bot &&
            lower_ascii(player.info.name).find(lower_ascii(filter_)) != std::string::npos)
            listed.push_back(&player);
    }
    const float below = (kit.model.hosting_port ? 3.3F : 2.3F) * ImGui::GetFrameHeightWithSpacing();
    if (ImGui::BeginTable("people", 3,
                          ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit,
                          {0, -below})) {
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
        ImGuiListClipper rows;
        rows.Begin(static_cast<int>(listed.size()));
        while (rows.Step()) {
            for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row)
                draw_row(kit, *listed[row], lobby);
        }
        ImGui::EndTable();
    }
    if (kit.model.hosting_port) draw_ban_terms(kit);
    draw_motions(kit);
    return !kit.main_button("Done");
}

void draw_vote(Kit& kit, const protocol::VoteInfo& vote) {
    if (vote.text.empty()) return;
    const Panel panel = kit.panel("vote", {{0, 0.4F}, {16, 0}}, {280, 0}, PanelStyle::overlay);
    kit.text(fmt::format("VOTE  •  {} s", vote.seconds_left), ink::accent, Font::small);
    kit.paragraph(fmt::format("Shall we {}?", vote.text));
    kit.text(fmt::format("F5 yes: {} of {}", vote.yes, vote.needed), ink::good, Font::small);
    ImGui::SameLine(kit.px(170));
    kit.text(fmt::format("F6 no: {}", vote.no), ink::bad, Font::small);
}

}  // namespace shrapnel::ui
