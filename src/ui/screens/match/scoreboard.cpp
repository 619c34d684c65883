#include <algorithm>

#include "ui/mode_traits.hpp"
#include "ui/screens/match/hud.hpp"

namespace shrapnel::ui {
namespace {

// The scoreboard cannot scroll, so it lists only as many players as fit under what it has drawn so far.
std::size_t rows_that_fit(const Widgets& widgets) {
    const float row = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    // The column titles, the own player's extra row, three lines below the table and the margins.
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
    std::size_t place = 0;
    auto ranking = lobby.ranking();
    std::ranges::stable_sort(ranking, {}, [](const client::Player* player) { return player->info.team; });
    const bool teams = !ranking.empty() && ranking.front()->info.team != ranking.back()->info.team;
    for (std::size_t index = 0; index < ranking.size(); ++index) {
        const client::Player* player = ranking[index];
        if (index > 0 && player->info.team != ranking[index - 1]->info.team) place = 0;
        const bool own = player->info.id == lobby.own_id;
        const bool at_top = ++place <= (teams ? max_rows / 2 : max_rows);
        const std::size_t shown =
            at_top ? place : std::max<std::size_t>(place, lobby.player_counts.own_place);
        if (at_top || own)
            draw_score_row(widgets, *player, lobby.color_of(player->info.id), shown, own, goals);
    }
    ImGui::EndTable();
    const std::size_t playing = std::max<std::size_t>(ranking.size(), lobby.player_counts.playing);
    if (playing > max_rows) widgets.centred(fmt::format("{} players in all", playing), colors::dim);
    if (const auto watching = lobby.player_count() - std::min(playing, lobby.player_count()); watching > 0)
        widgets.centred(fmt::format("{} watching", watching), colors::dim);
}

void draw_team_outcome(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const client::Player* own = lobby.find(lobby.own_id);
    const bool won = own && own->info.team == match.winning_team;
    if (counts_waves(match.mode)) {
        const bool cleared = match.winning_team == game::Team::blue;
        widgets.centred(cleared ? "VICTORY" : "GAME OVER", cleared ? colors::accent : colors::bad,
                        Font::title);
        widgets.centred(
            cleared ? "The boss is scrap" : fmt::format("Overrun in wave {}", lobby.progress.wave),
            colors::text, Font::heading);
        return;
    }
    const bool red = match.winning_team == game::Team::red;
    const auto [low, high] = std::ranges::minmax(lobby.progress.team_frags);
    widgets.centred(won ? "VICTORY" : "ROUND OVER", colors::accent, Font::title);
    widgets.centred(fmt::format("{} wins, {} to {}", red ? "Red" : "Blue", high, low),
                    name_color(red ? client::red_suit : client::blue_suit), Font::heading);
}

void draw_outcome(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    if (match.winning_team != game::Team::none) {
        draw_team_outcome(widgets, lobby, match);
        return;
    }
    if (!lobby.winner) {
        widgets.centred("DRAW", colors::text, Font::title);
        return;
    }
    widgets.centred(lobby.winner->id == lobby.own_id ? "VICTORY" : "ROUND OVER", colors::accent, Font::title);
    ImGui::SetCursorPosX((ImGui::GetWindowWidth() - widgets.px(64)) / 2);
    widgets.player_icon(lobby.winner->color, 64);
    widgets.centred(lobby.winner->name + " wins", name_color(lobby.winner->color), Font::heading);
}

}  // namespace

void draw_scoreboard(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const Panel panel = widgets.panel("scoreboard", {{0.5F, 0.45F}}, {580, 0}, PanelStyle::overlay);
    const bool over = match.phase == client::Phase::results;
    if (over) {
        draw_outcome(widgets, lobby, match);
    } else {
        widgets.centred(match.server_name, colors::accent, Font::heading);
        widgets.centred(fmt::format("{} on {}", row_of(match.mode).title, match.map_name), colors::dim);
    }
    ImGui::Separator();
    draw_table(widgets, lobby);
    if (over && match.phase_ends)
        widgets.centred(fmt::format("The {} {}", counts_goals(match.mode) ? "rematch" : "next round",
                                    countdown_text(widgets.model, match, *match.phase_ends)),
                        colors::dim);
}

}  // namespace shrapnel::ui
