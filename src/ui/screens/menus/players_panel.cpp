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

bool moderates(const Widgets& widgets, const client::LobbyState& lobby) {
    return widgets.model.hosting || lobby.moderates();
}

// A host has the server's console, and a moderator sends the command there.
void run_on_server(Widgets& widgets, Words command) {
    if (!widgets.model.hosting) command.insert(command.begin(), "rcon");
    widgets.run(std::move(command));
}

void draw_vote_pickers(Widgets& widgets, const client::LobbyState& lobby) {
    const Words& listed = lobby.permissions.vote_list;
    widgets.label("Call a vote");
    ImGui::SetNextItemWidth(listed.empty() ? ImGui::GetContentRegionAvail().x / 2 : -FLT_MIN);
    if (const auto map = widgets.combo("##map", "for a map", listed.empty() ? widgets.model.maps : listed))
        widgets.run({"vote", "map", *map});
    if (!listed.empty()) return;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const game::ModeRow* mode = mode_picker(widgets, "for a mode"))
        widgets.run({"vote", "mode", mode->name});
}

void draw_match_controls(Widgets& widgets, const client::LobbyState& lobby) {
    widgets.label("Match");
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2);
    const Words& maps = widgets.model.hosting ? widgets.model.maps : lobby.permissions.maps;
    if (const auto map = widgets.combo("##change", "Change the map", maps))
        run_on_server(widgets, {"map", *map});
    if (lobby.vote.text.empty()) return;
    ImGui::SameLine();
    if (widgets.button("Veto the vote", -1)) run_on_server(widgets, {"veto"});
}

void draw_move_picker(Widgets& widgets, const std::string& id, const client::LobbyState& lobby) {
    const bool has_teams = lobby.match && is_red_against_blue(lobby.match->mode);
    ImGui::SetNextItemWidth(widgets.px(110));
    if (const auto place = widgets.combo(
            "##move", "Move", has_teams ? Words{"red", "blue", "spectate"} : Words{"play", "spectate"}))
        run_on_server(widgets, {"move", id, *place});
}

// The server's answer to a moderator, who would otherwise have to open the console to see a refusal.
std::string recent_answer(const Model& model) {
    constexpr Duration shown_for = 8s;
    if (!model.client || model.hosting) return "";
    const auto& [time, text] = model.client->last_answer();
    return model.now < time + shown_for ? text : "";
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
    if (moderates(widgets, lobby)) {
        draw_move_picker(widgets, id, lobby);
        ImGui::SameLine();
        if (widgets.button(info.muted ? "Unmute" : "Mute", 90))
            run_on_server(widgets, {info.muted ? "unmute" : "mute", id});
        ImGui::SameLine();
        if (widgets.button("Kick")) run_on_server(widgets, {"kick", id, reason_});
        ImGui::SameLine();
        if (widgets.button("Ban"))
            run_on_server(widgets,
                          {bans_address_ ? "ban_both" : "ban", id, ban_minutes[ban_length_], reason_});
    } else if (lobby.permissions.kick_votes && widgets.button("Vote to kick")) {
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
    ImGui::Checkbox("Their address too", &bans_address_);
    widgets.label("Reason");
    ImGui::SetNextItemWidth(-FLT_MIN);
    widgets.field("reason", "The reason for a kick or a ban", reason_, 200);
}

void PlayersPanel::draw_players(Widgets& widgets, const client::LobbyState& lobby) {
    std::vector<const client::Player*> listed;
    for (const auto& [id, player] : lobby.players) {
        if (player.info.role != PlayerRole::bot && matches_filter(player.info.name, filter_))
            listed.push_back(&player);
    }
    const bool has_controls = moderates(widgets, lobby);
    const bool votes = lobby.match && lobby.match->phase != client::Phase::room;
    const bool shows_answers = has_controls && !widgets.model.hosting;
    const int lines_below = 1 + (has_controls ? 3 : 0) + (votes ? 1 : 0) + (shows_answers ? 1 : 0);
    draw_long_table("people", 3, listed.size(), static_cast<float>(lines_below),
                    [&](std::size_t row) { draw_row(widgets, *listed[row], lobby); });
    if (shows_answers) {
        ImGui::AlignTextToFramePadding();
        widgets.text(recent_answer(widgets.model), colors::accent, Font::small);
    }
    if (has_controls) {
        draw_ban_terms(widgets);
        draw_match_controls(widgets, lobby);
    }
    if (votes) draw_vote_pickers(widgets, lobby);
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
    const Panel panel = widgets.panel("people", {middle}, {720, 600}, PanelStyle::on_top);
    draw_header(widgets, lobby);
    if (shows_bans_) {
        draw_bans(widgets);
    } else {
        draw_players(widgets, lobby);
    }
    return !widgets.main_button("Done");
}

}  // namespace shrapnel::ui
