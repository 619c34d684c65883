// The part of Server that hands over what is to be kept: players' statistics and the results of rounds.
#include "server/server.hpp"

namespace shrapnel::server {

void Server::record_player(Session& session, bool round_over) {
    const protocol::PlayerInfo& player = session.player();
    const auto [gained, seconds] = session.take_unrecorded(now_, score_of(player.id));
    const bool is_ball = match_.stage().mode == game::ModeId::ball;
    const game::Round& round = match_.world().round;
    const bool finished = round_over && player.team && match_.has(player.id);
    const bool won = round.winner == player.id ||
                     (round.winning_team != game::Team::none && player.team == round.winning_team);
    PlayerRecord record{session.connection().peer_key(), {},
                        is_ball ? 0 : gained.frags,      gained.deaths,
                        is_ball ? gained.frags : 0,      finished ? 1 : 0,
                        finished && won ? 1 : 0,         seconds};
    record.name.append(player.name);
    errands_.emplace_back(record);
}

// Each once a minute, which is all that a crash can cost.
void Server::record_players_in_turn() {
    constexpr std::uint64_t frames_per_minute = 1200;
    for (std::size_t index = counters_.frames % frames_per_minute; index < in_order_.size();
         index += frames_per_minute)
        record_player(*in_order_[index], false);
}

void Server::record_round() {
    errands_.emplace_back(RoundOver{});
    if (sessions_.empty()) return;
    const game::Round& round = match_.world().round;
    MatchRecord record{match_.info(settings_).map_name, match_.stage().mode,
                       match_.ticks_played() / ticks_per_second};
    if (round.winning_team != game::Team::none)
        record.winner = game::team_names[index_of(round.winning_team)];
    if (round.winner) record.winner = roster_.at(*round.winner).name;
    const auto add = [&](const protocol::PlayerInfo& player, std::optional<net::Key> key) {
        if (player.team) record.players.push_back({key, player.name, *player.team, score_of(player.id)});
    };
    for (Session* session : in_order_) {
        record_player(*session, true);
        add(session->player(), session->connection().peer_key());
    }
    for (const auto& [id, player] : roster_.players()) {
        if (player.role == protocol::PlayerRole::bot) add(player, std::nullopt);
    }
    errands_.emplace_back(std::move(record));
}

}  // namespace shrapnel::server
