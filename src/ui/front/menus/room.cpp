#include "ui/front/menus/room.hpp"

#include <algorithm>

#include "ui/front/menus/forms.hpp"
#include "ui/front/menus/map_widgets.hpp"

namespace shrapnel::ui {
namespace {

using client::Standing;

std::string role_of(const client::Player& player) {
    if (!player.info.team) return "watching";
    if (player.info.standing == Standing::guest) return fmt::format("{} ms", player.ping);
    return player.info.standing == Standing::host ? "host" : "bot";
}

void draw_player_row(Kit& kit, const client::Player& player, int color) {
    const protocol::PlayerInfo& info = player.info;
    ImGui::TableNextColumn();
    kit.trooper(color, 32);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    kit.text(info.name, name_color(color));
    ImGui::TableNextColumn();
    kit.text(role_of(player), ink::dim);
    ImGui::TableNextColumn();
    if (info.downloading) {
        kit.text("getting the map", ink::accent);
    } else if (info.standing != Standing::host) {
        kit.text(info.ready ? "✓ ready" : "not ready", info.ready ? ink::good : ink::dim);
    }
    ImGui::TableNextColumn();
    if (!kit.model.hosting_port || info.standing != Standing::guest) return;
    ImGui::PushID(static_cast<int>(info.id));
    if (kit.button("Kick")) kit.run({"kick", std::to_string(game::index_of(info.id))});
    ImGui::PopID();
}

void draw_players(Kit& kit, const client::LobbyState& lobby) {
    const Panel panel = kit.panel("players", {middle, {-244, -92}}, {472, 328});
    kit.heading(fmt::format("PLAYERS ({})", lobby.player_count()));
    if (!ImGui::BeginTable("players", 5,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit))
        return;
    ImGui::TableSetupColumn("suit");
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
    std::vector<const client::Player*> listed;
    for (const bool bots : {false, true}) {
        for (const auto& [id, player] : lobby.players) {
            if ((player.info.standing == Standing::bot) == bots) listed.push_back(&player);
        }
    }
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(listed.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row)
            draw_player_row(kit, *listed[row], lobby.color_of(listed[row]->info.id));
    }
    ImGui::EndTable();
}

void draw_host_side(Kit& kit, const client::LobbyState& lobby) {
    match_form(kit);
    ImGui::Spacing();
    if (kit.main_button("Start")) kit.run({"start"});
    const auto waiting = std::ranges::count_if(lobby.players, [](const auto& entry) {
        return entry.second.info.standing == Standing::guest && !entry.second.info.ready;
    });
    if (lobby.players.size() == 1) {
        kit.centred("Alone here? Add bots, or invite a friend.", ink::dim);
    } else {
        kit.centred(waiting == 0 ? "Everyone is ready." : fmt::format("{} not ready yet.", waiting),
                    waiting == 0 ? ink::good : ink::dim);
    }
    ImGui::Spacing();
    kit.text("ADDRESSES FOR YOUR FRIENDS", ink::dim, Font::small);
    invitation(kit);
}

void draw_guest_side(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    const auto line = [&](std::string_view name, const std::string& value) {
        kit.label(name);
        kit.text(value);
    };
    line("Map", match.map_name);
    line("Mode",
         std::string{mode_titles[index_of(match.mode)]} +
             (match.friendly_fire && match.mode != game::ModeId::dm && match.mode != game::ModeId::ball
                  ? ", friendly fire"
                  : ""));
    if (match.mode == game::ModeId::dm || match.mode == game::ModeId::tdm) {
        line("Frag limit", match.frag_limit > 0 ? fmt::format("{} frags", match.frag_limit) : "none");
        line("Time limit",
             match.time_limit_minutes > 0 ? fmt::format("{} min", match.time_limit_minutes) : "none");
    }
    ImGui::Spacing();
    const client::Player* own = lobby.find(lobby.own_id);
    const bool ready = own && own->info.ready;
    if (ready ? kit.button("Not ready after all", -1) : kit.main_button("Ready"))
        kit.run({"ready", ready ? "0" : "1"});
    kit.centred("The host starts the match.", ink::dim);
    ImGui::Spacing();
    if (const client::MapFetch* fetch = kit.model.client ? kit.model.client->fetch() : nullptr) {
        fetch_progress(kit, *fetch);
        if (kit.button("Cancel", -1)) kit.run({"disconnect"});
    } else {
        draw_preview(kit, kit.model.own_preview,
                     {ImGui::GetContentRegionAvail().x / kit.px(1), Preview::room.y});
    }
}

}  // namespace

void draw_room(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match, Chat& chat) {
    kit.logo({middle, {-352, -300}}, 1);
    kit.stamp(match.server_name, kit.place({middle, {480, -296}}), {1, 0.5F}, ink::text, Font::heading);
    const Panel screen = kit.screen("room");
    {
        const Panel panel = kit.panel("match", {middle, {244, 32}}, {472, 576});
        kit.heading("MATCH");
        Kit::begin_area("settings", {0, -(is_red_against_blue(match.mode) ? 3.0F : 2.0F) *
                                            ImGui::GetFrameHeightWithSpacing()});
        if (kit.model.hosting_port) {
            draw_host_side(kit, lobby);
        } else {
            draw_guest_side(kit, lobby, match);
        }
        ImGui::EndChild();
        side_buttons(kit, lobby, match);
        if (kit.button(kit.model.hosting_port ? "Stop hosting" : "Leave", -1)) kit.run({"disconnect"});
    }
    draw_players(kit, lobby);
    {
        const Panel panel = kit.panel("chat", {middle, {-244, 204}}, {472, 232});
        chat.draw_pane(kit, lobby);
    }
}

}  // namespace shrapnel::ui
