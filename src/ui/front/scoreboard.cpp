#include "ui/front/hud.hpp"

namespace shrapnel::ui {
namespace {

constexpr std::size_t max_rows = 12;

void draw_row(Kit& kit, const client::Player& player, std::size_t place, bool own) {
    ImGui::TableNextRow();
    if (own) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, packed(faded(ink::accent, 0.18F)));
    const auto cell = [&](const std::string& text, Color color) {
        ImGui::TableNextColumn();
        kit.text(text, color);
    };
    cell(std::to_string(place), ink::dim);
    cell(player.info.name, name_color(player.info.color));
    cell(std::to_string(player.score.frags), ink::text);
    cell(std::to_string(player.score.deaths), ink::dim);
    constexpr std::array standings{"", "host", "bot"};
    cell(player.info.standing == client::Standing::guest
             ? std::to_string(player.ping)
             : standings[static_cast<std::size_t>(player.info.standing)],
         ink::dim);
}

// The best, and the own player wherever they stand.
void draw_table(Kit& kit, const client::LobbyState& lobby) {
    if (!ImGui::BeginTable("scores", 5, ImGuiTableFlags_RowBg)) return;
    constexpr std::array<std::pair<const char*, float>, 5> columns{
        {{"", 0.6F}, {"PLAYER", 5}, {"FRAGS", 1.3F}, {"DEATHS", 1.4F}, {"PING", 1}}};
    for (const auto& [name, weight] : columns)
        ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthStretch, weight);
    for (const auto& [name, weight] : columns) {
        ImGui::TableNextColumn();
        kit.text(name, ink::dim, Font::small);
    }
    std::size_t place = 0;
    for (const client::Player* player : lobby.ranking()) {
        const bool own = player->info.id == lobby.own_id;
        if (++place <= max_rows || own) draw_row(kit, *player, place, own);
    }
    ImGui::EndTable();
    if (place > max_rows) kit.centred(fmt::format("{} players in all", place), ink::dim);
}

void draw_outcome(Kit& kit, const client::LobbyState& lobby) {
    if (!lobby.winner) {
        kit.centred("DRAW", ink::text, Font::title);
        return;
    }
    kit.centred(lobby.winner->id == lobby.own_id ? "VICTORY" : "ROUND OVER", ink::accent, Font::title);
    ImGui::SetCursorPosX((ImGui::GetWindowWidth() - kit.px(64)) / 2);
    kit.trooper(lobby.winner->color, 64);
    kit.centred(lobby.winner->name + " wins", name_color(lobby.winner->color), Font::heading);
}

}  // namespace

void draw_scoreboard(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    const Panel panel = kit.panel("scoreboard", {{0.5F, 0.45F}}, {580, 0}, PanelStyle::overlay);
    const bool over = match.phase == client::Phase::results;
    if (over) {
        draw_outcome(kit, lobby);
    } else {
        kit.centred(match.server_name, ink::accent, Font::heading);
        kit.centred("Deathmatch on " + match.map_name, ink::dim);
    }
    ImGui::Separator();
    draw_table(kit, lobby);
    if (over)
        kit.centred(fmt::format("Next round in {}", seconds_left(kit.model, match).value_or(0)), ink::dim);
}

}  // namespace shrapnel::ui
