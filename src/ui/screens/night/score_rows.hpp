// Which players a table of scores lists, when it has room for only some.
#pragma once

#include "client/lobby_state.hpp"

namespace shrapnel::ui {

struct ScoreRow {
    const client::Player* player = nullptr;
    std::size_t place = 0;  // In their team, from 1.
};

// The best players of each team, up to `max_rows` in all, and besides them the own player.
std::vector<ScoreRow> score_rows(const client::LobbyState& lobby, std::size_t max_rows);
// Such as "20 players in all  •  2 watching". It is empty if `listed` is everybody.
std::string unlisted_players_text(const client::LobbyState& lobby, std::size_t listed);

}  // namespace shrapnel::ui
