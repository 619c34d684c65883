#include <algorithm>

#include "ui/mode_traits.hpp"
#include "ui/screens/match/hud.hpp"
#include "ui/screens/night/score_rows.hpp"

namespace shrapnel::ui {
namespace {

// The scoreboard cannot scroll, so it lists only as many players as fit under what it has drawn so far.
std::size_t rows_that_fit(const Widgets& widgets) {
    const float row = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    // The column titles, the own player's extra row, the line below the table and the margins.
    const float reserved = 5 * row + widgets.px(32);
    const float room = ImGui::GetIO().DisplaySize.y - ImGui::GetCursorPosY() - reserved;
    return static_cast<std::size_t>(std::clamp(room / row, 2.0F, 12.0F));
}

void draw_score_row(Widgets& widgets, const client::Player& player, int suit, std::size_t place, bool own,
                    bool goals) {
    ImGui::TableNextRow();
    if (own) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, packed(faded(colors::accent, 0.18F)));
    const auto cell = [&](const std::string& text, Color color) {
        ImGui::TableNextColumn();
        widgets.text(text, color);
    };
    cell(std::to_string(place), colors::dim);
    cell(player.info.name, name_color(suit));
    cell(std::to_string(player.score.frags), colors::text);
    cell(goals ? "" : std::to_string(player.score.deaths), colors::dim);
    constexpr std::array roles{"", "host", "bot"};
    cell(player.info.role == client::PlayerRole::guest ? std::to_string(player.ping)
                                                       : roles[static_cast<std::size_t>(player.info.role)],
         colors::dim);
}

// Lists the best players of each team, and the own player whatever their rank.
void draw_table(Widgets& widgets, const client::LobbyState& lobby) {
    const std::size_t max_rows = rows_that_fit(widgets);
    if (!ImGui::BeginTable("scores", 5, ImGuiTableFlags_RowBg)) return;
    const bool goals = lobby.match && counts_goals(lobby.match->mode);
    const std::array<std::pair<const char*, float>, 5> columns{{{"", 0.6F},
                                                                {"PLAYER", 5},
                                                                {goals ? "GOALS" : "FRAGS", 1.3F},
                                                                {goals ? "" : "DEATHS", 1.4F},
                                                                {"PING", 1}}};
    for (const auto& [name, weight] : columns)
        ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthStretch, weight);
    for (const auto& [name, weight] : columns) {
        ImGui::TableNextColumn();
        widgets.text(name, colors::dim, Font::small);
    }
    const std::vector<ScoreRow> rows = score_rows(lobby, max_rows);
    for (const auto& [player, place] : rows)
        draw_score_row(widgets, *player, lobby.color_of(player->info.id), place,
                       player->info.id == lobby.own_id, goals);
    ImGui::EndTable();
    if (const std::string note = unlisted_players_text(lobby, rows.size()); !note.empty())
        widgets.centred(note, colors::dim);
}

}  // namespace

void draw_scoreboard(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const Panel panel = widgets.panel("scoreboard", {{0.5F, 0.45F}}, {580, 0}, PanelStyle::overlay);
    widgets.centred(match.server_name, colors::accent, Font::heading);
    widgets.centred(fmt::format("{} on {}", row_of(match.mode).title, match.map_name), colors::dim);
    ImGui::Separator();
    draw_table(widgets, lobby);
}

}  // namespace shrapnel::ui
