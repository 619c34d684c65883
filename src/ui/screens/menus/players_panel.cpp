#include "ui/screens/menus/players_panel.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "ui/screens/menus/forms.hpp"

namespace shrapnel::ui {
namespace {

using client::PlayerRole;

constexpr std::array ban_titles{"10 minutes", "1 hour", "1 day", "1 week", "for ever"};
constexpr std::array ban_minutes{"10", "60", "1440", "10080", "0"};

bool matches_filter(const std::string& text, const std::string& filter) {
    return filter.empty() || lower_ascii(text).find(lower_ascii(filter)) != std::string::npos;
}

// Fills the panel down to `lines_below` lines of widgets with a table whose first column stretches.
void draw_long_table(const char* id, int columns, std::size_t count, float lines_below,
                     const std::function<void(std::size_t)>& draw_row) {
    if (!ImGui::BeginTable(id, columns,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit,
                           {0, -(lines_below + 0.3F) * ImGui::GetFrameHeightWithSpacing()}))
        return;
    ImGui::TableSetupColumn("first", ImGuiTableColumnFlags_WidthStretch);
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(count));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row)
            draw_row(static_cast<std::size_t>(row));
    }
    ImGui::EndTable();
}

void draw_vote_pickers(Widgets& widgets) {
    widgets.label("Call a vote");
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2);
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
    if (widgets.model.hosting) {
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

void PlayersPanel::draw_players(Widgets& widgets, const client::LobbyState& lobby) {
    std::vector<const client::Player*> listed;
    for (const auto& [id, player] : lobby.players) {
        if (player.info.role != PlayerRole::bot && matches_filter(player.info.name, filter_))
            listed.push_back(&player);
    }
    const bool hosting = widgets.model.hosting;
    const bool votes = lobby.match && lobby.match->phase != client::Phase::room;
    draw_long_table("people", 3, listed.size(), 1 + (hosting ? 1.0F : 0) + (votes ? 1.0F : 0),
                    [&](std::size_t row) { draw_row(widgets, *listed[row], lobby); });
    if (hosting) draw_ban_terms(widgets);
    if (votes) draw_vote_pickers(widgets);
}

void PlayersPanel::draw_bans(Widgets& widgets) const {
    std::vector<const BanView*> listed;
    for (const BanView& ban : widgets.model.bans) {
        if (matches_filter(ban.description, filter_) || matches_filter(ban.target, filter_))
            listed.push_back(&ban);
    }
    if (widgets.model.bans.empty()) widgets.text("Nobody is banned.", colors::dim);
    draw_long_table("bans", 2, listed.size(), 1, [&](std::size_t row) {
        const BanView& ban = *listed[row];
        ImGui::TableNextColumn();
        widgets.text(ban.description);
        widgets.text(ban.target, colors::dim, Font::small);
        ImGui::TableNextColumn();
        ImGui::PushID(ban.target.c_str());
        if (widgets.button("Lift the ban")) widgets.run({"unban", ban.target});
        ImGui::PopID();
    });
}

void PlayersPanel::draw_header(Widgets& widgets, const client::LobbyState& lobby) {
    if (!widgets.model.hosting) shows_bans_ = false;
    widgets.heading(shows_bans_ ? fmt::format("BANS ({})", widgets.model.bans.size())
                                : fmt::format("PLAYERS ({})", lobby.player_count()));
    ImGui::SetNextItemWidth(widgets.model.hosting ? -widgets.px(158) : -FLT_MIN);
    widgets.field("filter", "Find by name", filter_, client::max_name_bytes);
    if (!widgets.model.hosting) return;
    ImGui::SameLine();
    if (widgets.button(shows_bans_ ? "Show players###tab" : "Show bans###tab", -1))
        shows_bans_ = !shows_bans_;
}

bool PlayersPanel::draw(Widgets& widgets, const client::LobbyState& lobby) {
    const Panel panel = widgets.panel("people", {middle}, {660, 540}, PanelStyle::on_top);
    draw_header(widgets, lobby);
    if (shows_bans_) {
        draw_bans(widgets);
    } else {
        draw_players(widgets, lobby);
    }
    return !widgets.main_button("Done");
}

}  // namespace shrapnel::ui
