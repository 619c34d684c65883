#include "server/social/statistics.hpp"

namespace shrapnel::server {

PlayerRecord Statistics::take_gains(Session& session) const {
    Session::Recorded& recorded = session.recorded;
    const game::Score score = match_.score_of(session.id());
    const std::int32_t points = score.frags - recorded.score.frags;
    const bool points_are_goals = row_of(match_.state().mode).scoring == game::Scoring::goals;
    const auto played =
        std::chrono::floor<std::chrono::seconds>(std::max(context_.now, recorded.until) - recorded.until);

    PlayerRecord record{.key = session.key(),
                        .frags = points_are_goals ? 0 : points,
                        .deaths = score.deaths - recorded.score.deaths,
                        .goals = points_are_goals ? points : 0,
                        .seconds = played.count()};
    record.name.append(session.player().name);
    recorded = {.until = recorded.until + played, .score = score};
    return record;
}

std::optional<MatchRecord::Player> Statistics::result_of(const protocol::PlayerInfo& player,
                                                         const std::optional<net::Key>& key) const {
    const game::Score score = match_.score_of(player.id);
    if (!player.team && score == game::Score{}) return std::nullopt;
    return MatchRecord::Player{.key = key, .name = player.name, .team = player.team, .score = score};
}

void Statistics::forget_earlier_rounds() {
    const std::pair round{match_.id(), match_.state().began};
    if (round != leavers_round_) leavers_.clear();
    leavers_round_ = round;
}

// A player who came back got their score back, so their earlier row would count it twice.
void Statistics::forget_resumed_visit(const Session& session) {
    const auto [first, last] = leavers_.equal_range(session.key());
    const auto resumed = std::find_if(
        first, last, [&](const auto& entry) { return entry.second.left_at <= session.joined_at(); });
    if (resumed != last) leavers_.erase(resumed);
}

void Statistics::record_visit(Session& session) {
    PlayerRecord record = take_gains(session);
    if (const net::Address& peer = session.connection().peer(); peer.via != net::Via::memory)
        record.address = peer;
    context_.events.emplace_back(record);
}

void Statistics::record(Session& session) {
    constexpr std::size_t max_leavers = 4096;
    record_visit(session);
    forget_earlier_rounds();
    if (match_.phase() != protocol::Phase::playing) return;
    forget_resumed_visit(session);
    auto row = result_of(session.player(), session.key());
    if (!row || leavers_.size() == max_leavers) return;
    row->left_early = true;
    leavers_.emplace(session.key(), Leaver{.row = std::move(*row), .left_at = context_.now});
}

void Statistics::forget(const net::Key& key) {
    for (auto [leaver, end] = leavers_.equal_range(key); leaver != end; ++leaver) {
        leaver->second.row.key.reset();
        leaver->second.row.name = "A player";
    }
}

void Statistics::record_all() {
    for (Session* session : sessions_.all()) record_gains(*session);
}

void Statistics::record_some() {
    // The records of a second go together, because each batch costs the database a transaction.
    constexpr std::uint64_t frames_per_second = 1s / frame_duration;
    constexpr std::size_t seconds_per_minute = 60;
    if (context_.counters.frames % frames_per_second != 0) return;
    for (std::size_t index = context_.counters.frames / frames_per_second % seconds_per_minute;
         index < sessions_.size(); index += seconds_per_minute)
        record_gains(*sessions_.all()[index]);
}

MatchRecord Statistics::record_round() {
    forget_earlier_rounds();
    const bool had_people = !sessions_.empty() || !leavers_.empty();
    const game::Round& round = match_.world().round;
    MatchRecord result{.map = match_.info(context_.settings).map_name,
                       .mode = match_.state().mode,
                       .seconds = (match_.world().tick - match_.state().began) / ticks_per_second};
    const bool team_won = round.winning_team != game::Team::none;
    if (team_won) result.winner = game::team_names[index_of(round.winning_team)];
    if (const auto name = match_.winner_name()) result.winner = *name;
    if (game::is_red_against_blue(result.mode)) result.team_scores = round.progress.team_frags;
    const auto add_to_result = [&](const protocol::PlayerInfo& player, const std::optional<net::Key>& key) {
        if (auto row = result_of(player, key)) result.players.push_back(std::move(*row));
    };

    for (Session* session : sessions_.all()) {
        const protocol::PlayerInfo& player = session->player();
        PlayerRecord record = take_gains(*session);
        if (player.team && match_.in_world(player.id)) {
            record.matches = 1;
            record.wins =
                round.winner == player.id || (team_won && player.team == round.winning_team) ? 1 : 0;
        }
        context_.events.emplace_back(record);
        add_to_result(player, session->key());
        forget_resumed_visit(*session);
    }
    for (auto& [key, leaver] : std::exchange(leavers_, {})) result.players.push_back(std::move(leaver.row));
    for (const auto& [id, player] : match_.roster().players()) {
        if (player.role == protocol::PlayerRole::bot) add_to_result(player, std::nullopt);
    }
    if (had_people) context_.events.emplace_back(result);
    return result;
}

void Statistics::ask(Session& session, protocol::AskStats question) {
    if (!question_limit_.allow(context_.now)) {
        session.send_answer("too many are asking; try again");
        return;
    }
    // In a crowd, recording everyone for each question would flood the database.
    if (match_.roster().players().size() <= RosterTable::max_uncrowded) {
        record_all();
    } else {
        record_gains(session);
    }
    if (question.who.empty()) question.who = to_hex(session.key());
    context_.events.emplace_back(
        StatsQuestion{.from = session.connection().id(), .question = std::move(question)});
}

}  // namespace shrapnel::server
