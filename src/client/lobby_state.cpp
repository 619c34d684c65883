#include "client/lobby_state.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "game/deathmatch.hpp"

namespace shrapnel::client {
namespace {

std::optional<Tag> tag_of(const Player* player) {
    if (!player) return std::nullopt;
    return Tag{player->info.id, player->info.name, player->info.color};
}

template <typename Line>
void append_line(std::deque<Line>& lines, Line line, std::size_t kept) {
    lines.push_back(std::move(line));
    if (lines.size() > kept) lines.pop_front();
}

}  // namespace

const Player* LobbyState::find(game::ActorId id) const {
    const auto player = players.find(id);
    return player == players.end() ? nullptr : &player->second;
}

std::vector<const Player*> LobbyState::ranking() const {
    std::vector<const Player*> ranked;
    ranked.reserve(players.size());
    for (const auto& [id, player] : players) ranked.push_back(&player);
    std::ranges::sort(ranked, [](const Player* a, const Player* b) {
        return a->score == b->score ? a->info.id < b->info.id : game::ranks_above(a->score, b->score);
    });
    return ranked;
}

void LobbyState::apply(Time /*now*/, const protocol::MatchInfo& info) {
    if (!match || match->match != info.match) {
        for (auto& [id, player] : players) player.score = {};
        kills.clear();
        winner.reset();
    }
    match = info;
    for (std::string* title : {&match->server_name, &match->map_name}) {
        *title = clean_line(*title, protocol::max_title_characters, protocol::max_title_bytes);
    }
    if (info.winner && !winner) winner = tag_of(find(*info.winner));
}

void LobbyState::apply(Time /*now*/, const protocol::PlayerInfo& info) {
    protocol::PlayerInfo& kept = players[info.id].info = info;
    kept.name = clean_line(info.name, protocol::max_name_characters, protocol::max_name_bytes);
    if (match && match->winner == info.id && !winner) winner = tag_of(find(info.id));
}

void LobbyState::apply(Time /*now*/, const protocol::PlayerLeft& left) {
    players.erase(left.id);
}

void LobbyState::apply(Time /*now*/, const protocol::PlayerScore& score) {
    if (find(score.id)) players[score.id].score = score.score;
}

void LobbyState::apply(Time /*now*/, const protocol::PlayerPing& ping) {
    if (find(ping.id)) players[ping.id].ping = ping.ms;
}

void LobbyState::apply(Time now, const protocol::Kill& kill) {
    const auto killer = tag_of(find(kill.killer));
    const auto victim = tag_of(find(kill.victim));
    if (killer && victim) append_line(kills, {now, *killer, *victim}, kills_kept);
}

void LobbyState::apply(Time now, const protocol::Chat& line) {
    if (line.from && !find(*line.from)) return;
    append_line(chat,
                {now, line.from ? tag_of(find(*line.from)) : std::nullopt,
                 clean_line(line.text, protocol::max_chat_characters, protocol::max_chat_bytes)},
                chat_kept);
    ++chat_count;
}

}  // namespace shrapnel::client
