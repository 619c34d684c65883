#include "ui/screens/menus/room.hpp"

#include <algorithm>
#include <cmath>

#include "ui/mode_traits.hpp"
#include "ui/screens/menus/campaign_form.hpp"
#include "ui/screens/menus/forms.hpp"
#include "ui/screens/menus/map_widgets.hpp"
#include "ui/screens/menus/match_form.hpp"
#include "ui/screens/menus/mode_cards.hpp"
#include "ui/screens/menus/share_panel.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

using client::PlayerRole;

std::string role_of(const client::Player& player) {
    if (!player.info.team) return "watching";
    if (player.info.role == PlayerRole::guest) return fmt::format("{} ms", player.ping);
    return player.info.role == PlayerRole::host ? "host" : "bot";
}

void draw_player_row(Widgets& widgets, const client::Player& player, int color) {
    const client::PlayerView& info = player.info;
    ImGui::TableNextColumn();
    widgets.player_icon(color, 32);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    widgets.text(info.name, name_color(color));
    ImGui::TableNextColumn();
    widgets.text(role_of(player), colors::dim);
    ImGui::TableNextColumn();
    if (info.downloading) {
        widgets.text("getting the map", colors::accent);
    } else if (info.role != PlayerRole::host) {
        widgets.text(info.ready ? "✓ ready" : "not ready", info.ready ? colors::good : colors::dim);
    }
    ImGui::TableNextColumn();
    if (!widgets.model.hosting || info.role != PlayerRole::guest) return;
    ImGui::PushID(static_cast<int>(info.id));
    if (widgets.button("Kick")) widgets.run({"kick", std::to_string(game::index_of(info.id))});
    ImGui::PopID();
}

void draw_players(Widgets& widgets, const client::LobbyState& lobby) {
    const Panel panel = widgets.panel("players", {middle, {-244, -4}}, {472, 280});
    widgets.heading(fmt::format("PLAYERS ({})", lobby.player_count()));
    if (!ImGui::BeginTable("players", 5,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit))
        return;
    ImGui::TableSetupColumn("suit");
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
    std::vector<const client::Player*> listed;
    for (const bool bots : {false, true}) {
        for (const auto& [id, player] : lobby.players) {
            if ((player.info.role == PlayerRole::bot) == bots) listed.push_back(&player);
        }
    }
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(listed.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row)
            draw_player_row(widgets, *listed[row], lobby.color_of(listed[row]->info.id));
    }
    ImGui::EndTable();
}

void draw_host_settings(Widgets& widgets, const client::LobbyState& lobby) {
    room_match_form(widgets);
    ImGui::Spacing();
    if (widgets.main_button("Start")) {
        forget_missing_run(widgets);
        widgets.run({"start"});
    }
    const auto waiting = std::ranges::count_if(lobby.players, [](const auto& entry) {
        return entry.second.info.role == PlayerRole::guest && !entry.second.info.ready;
    });
    if (lobby.players.size() == 1) {
        widgets.centred("Alone here? Add bots, or invite a friend.", colors::dim);
    } else {
        widgets.centred(
            waiting == 0 ? "Everyone is ready." : fmt::format("Waiting for {}.", counted(waiting, "player")),
            waiting == 0 ? colors::good : colors::dim);
    }
    ImGui::Spacing();
    draw_share_addresses(widgets);
}

void draw_guest_settings(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const auto line = [&](std::string_view name, const std::string& value) {
        widgets.label(name);
        widgets.paragraph(value);
    };
    // The campaign's first level is settled only when the host starts.
    if (!is_campaign(match.mode)) line("Map", match.map_name);
    line("Mode", std::string{row_of(match.mode).title} +
                     (match.friendly_fire && has_friendly_fire(match.mode) ? ", friendly fire" : ""));
    if (has_limits(match.mode)) {
        const ScoreLimit limit = score_limit_of(match.mode);
        line(limit.label, match.frag_limit > 0 ? counted(match.frag_limit, limit.noun) : "none");
        line("Time limit",
             match.time_limit_minutes > 0 ? counted(match.time_limit_minutes, "minute") : "none");
    } else {
        line("Goal", tagline_of(match.mode));
    }
    ImGui::Spacing();
    const client::Player* own = lobby.find(lobby.own_id);
    const bool ready = own && own->info.ready;
    if (ready ? widgets.button("Not ready after all", -1) : widgets.main_button("Ready"))
        widgets.run({"ready", ready ? "0" : "1"});
    widgets.centred(
        lobby.host() ? "The host starts the match." : "It starts once enough players are here and ready.",
        colors::dim);
    ImGui::Spacing();
    if (const client::MapFetch* fetch = widgets.model.client ? widgets.model.client->fetch() : nullptr) {
        fetch_progress(widgets, *fetch);
        if (widgets.button("Cancel", -1)) widgets.run({"disconnect"});
    } else if (is_campaign(match.mode)) {
        constexpr Vec2f picture{320, 180};
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float margin = std::round((ImGui::GetContentRegionAvail().x - widgets.px(picture.x)) / 2);
        draw_mode_picture(widgets, match.mode, {corner.x + margin, corner.y}, picture);
    } else {
        draw_preview(widgets, widgets.model.own_preview,
                     {ImGui::GetContentRegionAvail().x / widgets.px(1), Preview::max_size.y});
    }
}

MenuChoice draw_match_panel(Widgets& widgets, const client::LobbyState& lobby,
                            const client::MatchView& match) {
    const Panel panel = widgets.panel("match", {middle, {244, 40}}, {472, 592});
    widgets.heading("MATCH");
    Widgets::begin_area("settings", {0, -2 * ImGui::GetFrameHeightWithSpacing()});
    if (widgets.model.hosting) {
        draw_host_settings(widgets, lobby);
    } else {
        draw_guest_settings(widgets, lobby, match);
    }
    ImGui::EndChild();
    team_buttons(widgets, lobby, match, 216);
    MenuChoice choice = MenuChoice::stay;
    const bool moderates = widgets.model.hosting || lobby.moderates();
    if (widgets.button("Options", moderates ? 120 : 216)) choice = MenuChoice::options;
    ImGui::SameLine();
    if (moderates) {
        if (widgets.button("Players and bans", 164)) choice = MenuChoice::players;
        ImGui::SameLine();
    }
    leave_button(widgets);
    return choice;
}

}  // namespace

MenuChoice draw_room(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                     Chat& chat, ProfileForm& profile) {
    widgets.logo({middle, {-352, -300}}, 1);
    widgets.outlined_text(match.server_name, widgets.place({middle, {480, -296}}), {1, 0.5F}, colors::text,
                          Font::heading);
    const Panel screen = widgets.screen("room");
    const MenuChoice choice = draw_match_panel(widgets, lobby, match);
    {
        const Panel panel = widgets.panel("profile", {middle, {-244, -206}}, {472, 100});
        profile.draw(widgets, &lobby);
    }
    draw_players(widgets, lobby);
    const Panel panel = widgets.panel("chat", {middle, {-244, 242}}, {472, 188});
    chat.draw_pane(widgets, lobby);
    return choice;
}

}  // namespace shrapnel::ui
