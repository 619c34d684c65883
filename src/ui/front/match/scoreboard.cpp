#include "ui/front/match/hud.hpp"
#include "ui/front/menus/forms.hpp"

namespace shrapnel::ui {
namespace {

constexpr std::size_t max_rows = 12;

void draw_score_row(Kit& kit, const client::Player& player, int suit, std::size_t place, bool own,
                    bool ball) {
    ImGui::TableNextRow();
    if (own) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, packed(faded(ink::accent, 0.18F)));
    const auto cell = [&](const std::string& text, Color color) {
        ImGui::TableNextColumn();
        kit.text(text, color);
    };
    cell(std::to_string(place), ink::dim);
    cell(player.info.name, name_color(suit));
    cell(std::to_string(player.score.frags), ink::text);
    cell(ball ? "" : std::to_string(player.score.deaths), ink::dim);
    constexpr std::array standings{"", "host", "bot"};
    cell(player.info.standing == client::Standing::guest
             ? std::to_string(player.ping)
             : standings[static_cast<std::size_t>(player.info.standing)],
         ink::dim);
}

// The best, and the own player wherever they stand.
void draw_table(Kit& kit, const client::LobbyState& lobby) {
    if (!ImGui::BeginTable("scores", 5, ImGuiTableFlags_RowBg)) return;
    const bool ball = lobby.match && lobby.match->mode == game::ModeId::ball;
    const std::array<std::pair<const char*, float>, 5> columns{{{"", 0.6F},
                                                                {"PLAYER", 5},
                                                                {ball ? "GOALS" : "FRAGS", 1.3F},
                                                                {ball ? "" : "DEATHS", 1.4F},
                                                                {"PING", 1}}};
    for (const auto& [name, weight] : columns)
        ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthStretch, weight);
    for (const auto& [name, weight] : columns) {
        ImGui::TableNextColumn();
        kit.text(name, ink::dim, Font::small);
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
        const std::size_t shown = at_top ? place : std::max<std::size_t>(place, lobby.census.own_place);
        if (at_top || own) draw_score_row(kit, *player, lobby.color_of(player->info.id), shown, own, ball);
    }
    ImGui::EndTable();
    const std::size_t playing = std::max<std::size_t>(ranking.size(), lobby.census.playing);
    if (playing > max_rows) kit.centred(fmt::format("{} players in all", playing), ink::dim);
    if (const auto watching = lobby.player_count() - std::min(playing, lobby.player_count()); watching > 0)
        kit.centred(fmt::format("{} watching", watching), ink::dim);
}

void draw_team_outcome(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    const client::Player* own = lobby.find(lobby.own_id);
    const bool won = own && own->info.team == match.winning_team;
    if (match.mode == game::ModeId::coop) {
        const bool cleared = match.winning_team == game::Team::blue;
        kit.centred(cleared ? "VICTORY" : "GAME OVER", cleared ? ink::accent : ink::bad, Font::title);
        kit.centred(cleared ? "The boss is scrap" : fmt::format("Overrun in wave {}", lobby.progress.wave),
                    ink::text, Font::heading);
        return;
    }
    const bool red = match.winning_team == game::Team::red;
    const auto [low, high] = std::ranges::minmax(lobby.progress.team_frags);
    kit.centred(won ? "VICTORY" : "ROUND OVER", ink::accent, Font::title);
    kit.centred(fmt::format("{} wins, {} to {}", red ? "Red" : "Blue", high, low),
                name_color(red ? client::red_suit : client::blue_suit), Font::heading);
}

void draw_outcome(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    if (match.winning_team != game::Team::none) {
        draw_team_outcome(kit, lobby, match);
        return;
    }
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
        draw_outcome(kit, lobby, match);
    } else {
        kit.centred(match.server_name, ink::accent, Font::heading);
        kit.centred(fmt::format("{} on {}", mode_titles[index_of(match.mode)], match.map_name), ink::dim);
    }
    ImGui::Separator();
    draw_table(kit, lobby);
    if (over && match.phase_ends)
        kit.centred(fmt::format("{} in {}", match.mode == game::ModeId::ball ? "Rematch" : "Next round",
                                seconds_until(kit.model, match, *match.phase_ends)),
                    ink::dim);
}

}  // namespace shrapnel::ui
