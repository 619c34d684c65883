#include "ui/screens/night/score_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::ui {

std::vector<ScoreRow> score_rows(const client::LobbyState& lobby, std::size_t max_rows) {
    auto ranking = lobby.ranking();
    std::ranges::stable_sort(ranking, {}, [](const client::Player* player) { return player->info.team; });
    const bool teams = !ranking.empty() && ranking.front()->info.team != ranking.back()->info.team;
    std::vector<ScoreRow> rows;
    std::size_t place = 0;
    for (std::size_t index = 0; index < ranking.size(); ++index) {
        const client::Player* player = ranking[index];
        if (index > 0 && player->info.team != ranking[index - 1]->info.team) place = 0;
        ++place;
        if (place <= (teams ? max_rows / 2 : max_rows)) {
            rows.push_back({player, place});
        } else if (player->info.id == lobby.own_id) {
            rows.push_back({player, std::max<std::size_t>(place, lobby.player_counts.own_place)});
        }
    }
    return rows;
}

std::string unlisted_players_text(const client::LobbyState& lobby, std::size_t listed) {
    const auto known = std::ranges::count_if(
        lobby.players, [](const auto& entry) { return entry.second.info.team.has_value(); });
    const auto playing =
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(known, lobby.player_counts.playing));
    std::vector<std::string> parts;
    if (playing > listed) parts.push_back(fmt::format("{} players in all", playing));
    if (lobby.player_count() > playing)
        parts.push_back(fmt::format("{} watching", lobby.player_count() - playing));
    return join(parts, "  •  ");
}

}  // namespace shrapnel::ui
