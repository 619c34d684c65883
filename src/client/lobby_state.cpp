#include "client/lobby_state.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "game/modes/mode.hpp"

namespace shrapnel::client {
namespace {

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

const Player* LobbyState::host() const {
    const auto found = std::ranges::find(players, PlayerRole::host,
                                         [](const auto& entry) { return entry.second.info.role; });
    return found == players.end() ? nullptr : &found->second;
}

std::uint8_t LobbyState::color_of(game::ActorId id) const {
    const Player* player = find(id);
    if (!player) return 0;
    if (!match || !is_red_against_blue(match->mode) || !player->info.team) return player->info.color;
    return player->info.team == game::Team::red ? red_suit : blue_suit;
}

std::optional<Tag> LobbyState::tag(game::ActorId id) const {
    const Player* player = find(id);
    if (!player) return std::nullopt;
    return Tag{id, player->info.name, color_of(id)};
}

std::vector<const Player*> LobbyState::ranking() const {
    std::vector<const Player*> ranked;
    ranked.reserve(players.size());
    for (const auto& [id, player] : players) {
        if (player.info.team) ranked.push_back(&player);
    }
    std::ranges::sort(ranked, [](const Player* a, const Player* b) {
        return a->score == b->score ? a->info.id < b->info.id : game::ranks_above(a->score, b->score);
    });
    return ranked;
}

void LobbyState::apply(Time /*now*/, const protocol::MatchInfo& info) {
    if (!match || match->match != info.match) {
        // Scores go on from one level of the campaign to the next, and the server sends only changes.
        for (auto& [id, player] : players)
            player.score = is_campaign(info.mode) ? player.score : game::Score{};
        kills.clear();
        progress = {};
        winner.reset();
        results = {};
        marks.clear();
    }
    const auto clean_title = [](const std::string& title) {
        return clean_line(title, protocol::max_title_characters, protocol::max_title_bytes);
    };
    match = MatchView{.match = info.match,
                      .phase = info.phase,
                      .server_name = clean_title(info.server_name),
                      .map_name = clean_title(info.map_name),
                      .tuning = info.tuning,
                      .mode = info.mode,
                      .friendly_fire = info.friendly_fire,
                      .frag_limit = info.frag_limit,
                      .time_limit_minutes = info.time_limit_minutes,
                      .now = info.now,
                      .phase_ends = info.phase_ends,
                      .winner = info.winner,
                      .winning_team = info.winning_team};
    if (info.winner && !winner) winner = tag(*info.winner);
}

void LobbyState::apply(Time /*now*/, const protocol::RoundInfo& info) {
    progress = info.progress;
}

void LobbyState::apply(Time /*now*/, const protocol::PlayerInfo& info) {
    players[info.id].info = {
        .id = info.id,
        .name = clean_line(info.name, protocol::max_name_characters, protocol::max_name_bytes),
        .color = info.color,
        .role = info.role,
        .ready = info.ready,
        .wants_to_watch = info.wants_to_watch,
        .team = info.team,
        .muted = info.muted,
        .downloading = info.downloading};
    if (match && match->winner == info.id && !winner) winner = tag(info.id);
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

void LobbyState::apply(Time /*now*/, const protocol::VoteInfo& info) {
    vote = {.text = clean_line(info.text, protocol::max_chat_characters, protocol::max_chat_bytes),
            .yes = info.yes,
            .no = info.no,
            .needed = info.needed,
            .seconds_left = info.seconds_left};
}

void LobbyState::apply(Time /*now*/, const protocol::PlayerCounts& counts) {
    player_counts = {.playing = counts.playing, .watching = counts.watching, .own_place = counts.own_place};
}

void LobbyState::apply(Time /*now*/, const protocol::Pause& info) {
    pause = {.cause = info.cause, .ends = info.ends, .seconds_left = info.seconds_left};
}

void LobbyState::apply(Time /*now*/, const protocol::PlayerStats& stats) {
    results.stats[stats.id] = stats.stats;
}

void LobbyState::apply(Time /*now*/, const protocol::Awards& awards) {
    results.awards.clear();
    for (const protocol::Award& award : awards.awards) {
        const auto player = tag(award.player);
        if (player && award.kind < AwardKind::count)
            results.awards.push_back({award.kind, *player, award.value});
    }
}

void LobbyState::apply(Time /*now*/, const protocol::Tally& tally) {
    results.tally = tally;
    for (protocol::Tally::Row& row : results.tally.rows)
        row.name = clean_line(row.name, protocol::max_name_characters, protocol::max_name_bytes);
}

void LobbyState::apply(Time /*now*/, const protocol::MapBallot& ballot) {
    results.ballot = ballot;
    for (protocol::MapBallot::Choice& choice : results.ballot.choices)
        choice.map = clean_line(choice.map, protocol::max_title_characters, protocol::max_title_bytes);
}

void LobbyState::apply(Time now, const protocol::PlaceMarked& mark) {
    const auto by = tag(mark.by);
    if (!by) return;
    std::erase_if(marks, [&](const PlaceMark& earlier) { return earlier.by.id == mark.by; });
    append_line(marks, {now, *by, mark.place}, marks_kept);
    ++mark_count;
}

void LobbyState::apply(Time /*now*/, const protocol::Permissions& granted) {
    permissions = granted;
    for (std::vector<std::string>* list : {&permissions.vote_list, &permissions.maps}) {
        for (std::string& name : *list)
            name = clean_line(name, protocol::max_title_characters, protocol::max_title_bytes);
    }
}

void LobbyState::forget_host() {
    permissions = {};
    players.clear();
    player_counts = {};
    vote = {};
    pause = {};
    results.ballot = {};
}

void LobbyState::apply(Time now, const protocol::Kill& kill) {
    const auto killer = tag(kill.killer);
    const auto victim = tag(kill.victim);
    if (victim) append_line(kills, {now, killer, *victim, kill.weapon}, kills_kept);
}

void LobbyState::apply(Time now, const protocol::Chat& line) {
    if (line.from && !find(*line.from)) return;
    append_line(
        chat,
        {now, line.from ? tag(*line.from) : std::nullopt,
         clean_line(line.text, protocol::max_chat_characters, protocol::max_chat_bytes), line.to_team},
        chat_kept);
    ++chat_count;
}

}  // namespace shrapnel::client
