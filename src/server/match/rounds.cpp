#include "server/match/rounds.hpp"

#include "server/match/campaign_party.hpp"
#include "server/social/event_log.hpp"

namespace shrapnel::server {

void Rounds::begin(protocol::Phase phase, MatchConfig config) {
    parts_.context.use_overrides(config.overrides);
    awaiting_ready_.reset();
    if (phase == protocol::Phase::room && has_ready_up()) awaiting_ready_ = config;
    set_up(phase, std::move(config), *parts_.context.settings.countdown * 1s);
}

void Rounds::begin_when_ready(MatchConfig config) {
    begin(has_ready_up() ? protocol::Phase::room : protocol::Phase::playing, std::move(config));
}

bool Rounds::players_are_ready() const {
    int ready = 0;
    for (const Session* session : parts_.sessions.all()) {
        const protocol::PlayerInfo& player = session->player();
        if (!player.team) continue;
        if (!player.ready || player.downloading) return false;
        ++ready;
    }
    return ready >= *parts_.context.settings.ready_up;
}

void Rounds::set_up(protocol::Phase phase, MatchConfig config, Duration countdown) {
    using protocol::Phase;
    Match& match = parts_.match;
    const bool returns_to_room = phase == Phase::room && match.phase() != Phase::room;
    parts_.statistics.record_all();
    for (Session* session : parts_.sessions.all()) {
        session->leave_match();
        if (returns_to_room) session->player().ready = false;
    }
    next_.reset();
    map_vote_.close();
    rotation_asked_.reset();
    rotation_position_ = config.rotation_position.value_or(rotation_position_);
    level_start_ = config.saved_run;
    level_awaits_people_ = level_start_ && parts_.sessions.empty();
    match.begin(phase, std::move(config), parts_.context.settings);
    if (phase == Phase::playing) match.open_with_countdown(countdown, parts_.context.timer);
    if (level_start_ && phase == Phase::playing)
        hand_out_loadouts(parts_.context.now, *level_start_, match, parts_.sessions);
    parts_.uploads.offer(match.level());
    parts_.broadcaster.send_new_match();
    if (phase == Phase::playing && !match.roster().players().empty())
        log_round_start(parts_.context.log, match.info(parts_.context.settings).map_name, match.state().mode);
}

void Rounds::resume(std::size_t rotation_position) {
    rotation_position_ = rotation_position;
    next_.reset();
    rotation_asked_.reset();
    map_vote_.forget_maps();
    choice_unplayed_ = false;
    was_deserted_ = false;
    level_start_.reset();
    level_awaits_people_ = false;
    parts_.uploads.offer(parts_.match.level());
    parts_.broadcaster.send_new_match();
    parts_.broadcaster.send_progress_if_changed();
    if (parts_.match.phase() == protocol::Phase::results) ask_rotation();
}

void Rounds::change_map(MatchConfig config) {
    if (parts_.match.phase() == protocol::Phase::room && !awaiting_ready_) {
        begin(protocol::Phase::room, std::move(config));
    } else {
        begin_when_ready(std::move(config));
    }
}

void Rounds::play_next(std::optional<MatchConfig> config) {
    if (config) next_ = std::move(config);
    rotation_asked_.reset();
    map_vote_.forget_maps();
    if (votes_on_map()) {
        parts_.context.events.emplace_back(map_vote_.maps_wanted(next_));
    } else {
        map_vote_.close();
    }
}

// Few maps hold a crowd, and the campaign makes its own.
bool Rounds::votes_on_map() const {
    const Match& match = parts_.match;
    return match.phase() == protocol::Phase::results && *parts_.context.settings.votes &&
           !parts_.sessions.empty() && !parts_.roster_replicator.crowded() &&
           !is_campaign(next_ ? next_->mode : match.state().mode);
}

void Rounds::offer(std::vector<MatchConfig> others) {
    if (votes_on_map()) map_vote_.open(next_, std::move(others), parts_.has_host);
}

bool Rounds::waits_for_rotation() const {
    constexpr Duration timeout = 1min;
    return rotation_asked_ && parts_.context.waited_since(*rotation_asked_) < timeout;
}

void Rounds::begin_next() {
    if (next_) choice_unplayed_ = false;
    MatchConfig config = next_.value_or(parts_.match.config());
    // A stranger who comes to a deserted server gets a new run, and not the middle of somebody else's.
    if (level_start_ && (level_awaits_people_ || has_member_here(*level_start_, parts_.sessions))) {
        config = parts_.match.config();
        config.saved_run = level_start_;
        map_vote_.close();
    }
    if (auto picked = map_vote_.winner(); picked && picked->level != config.level) {
        config = std::move(*picked);
        parts_.context.events.emplace_back(MapPicked{.map = map_name_of(config), .mode = config.mode});
    }
    begin_when_ready(std::move(config));
}

void Rounds::begin_next_level(const game::Run& finished) {
    content::SavedRun saved = gather_party(finished, parts_.match, parts_.sessions);
    saved.saved_at = parts_.context.calendar().time_since_epoch().count();
    MatchConfig config = parts_.match.config();
    config.best_runs[index_of(finished.difficulty)] = finished.best;  // A run is not its own record to beat.
    config.saved_run = saved;
    if (!parts_.sessions.empty()) parts_.context.events.emplace_back(RunSaved{std::move(saved)});
    // What is to be played after the run still is.
    std::optional<MatchConfig> after_the_run = std::move(next_);
    set_up(protocol::Phase::playing, std::move(config), {});
    level_awaits_people_ = false;
    next_ = std::move(after_the_run);
}

// No person is here, and none who left is expected back.
bool Rounds::deserted() const {
    return parts_.sessions.empty() && !parts_.match.state().saved_players.expects_anybody(parts_.context.now);
}

void Rounds::before_joins() {
    was_deserted_ = was_deserted_ || level_awaits_people_ || deserted();
}

void Rounds::before_ticks() {
    Match& match = parts_.match;
    // The first person gets a fresh round, whatever the bots were doing in the meantime.
    const bool first_person =
        was_deserted_ && !parts_.sessions.empty() && match.phase() != protocol::Phase::room;
    if (first_person) match.tally() = {};
    if (first_person || !*parts_.context.settings.votes) map_vote_.close();
    if ((first_person || match.next_round_due()) && !waits_for_rotation()) begin_next();
    if (awaiting_ready_ && (!has_ready_up() || players_are_ready()))
        begin(protocol::Phase::playing, MatchConfig{*awaiting_ready_});
    if (const auto& run = match.world().round.progress.run; run && run->stage == game::Run::Stage::finished)
        begin_next_level(game::Run{*run});
    was_deserted_ = deserted();

    place_players();
}

// A person who enters the match is placed at once. In a crowd, a new bot or a change of team may wait for a
// few frames.
void Rounds::place_players() {
    constexpr std::uint64_t frames_per_crowded_placing = 5;
    bool is_due = parts_.sessions.size() <= RosterTable::max_uncrowded ||
                  parts_.context.counters.frames % frames_per_crowded_placing == 0;
    people_in_match_.clear();
    for (const Session* session : parts_.sessions.all()) {
        if (!session->in_match()) continue;
        people_in_match_.push_back(&session->player());
        is_due = is_due || !parts_.match.in_world(session->id());
    }
    if (is_due) parts_.match.place_players(people_in_match_);
}

void Rounds::after_ticks() {
    // In a crowd the team scores change in every frame, so they are sent less often.
    constexpr std::uint64_t frames_per_crowded_update = 10;
    if (!parts_.roster_replicator.crowded() || parts_.match.world().round.over ||
        parts_.context.counters.frames % frames_per_crowded_update == 0)
        parts_.broadcaster.send_progress_if_changed();
    if (parts_.scores.round_over() && parts_.match.show_results_if_over(parts_.context.settings))
        announce_results();
    refresh_loading_clients();
}

// A client takes the high bits of its first snapshot's tick from the last MatchInfo, and the low bits wrap
// within ten minutes. So one that is slow to get the map is sent the MatchInfo again.
void Rounds::refresh_loading_clients() {
    constexpr std::int64_t frames_per_refresh = 2min / frame_duration;
    const Match& match = parts_.match;
    if (match.phase() == protocol::Phase::room || match.world().tick.frame() % frames_per_refresh != 0)
        return;
    for (Session* session : parts_.sessions.all()) {
        if (!session->in_match()) session->send({match.info(parts_.context.settings)});
    }
}

void Rounds::announce_results() {
    // A client shows the results when it gets the MatchInfo, so the final scores go first.
    parts_.roster_replicator.send_final_scores();
    parts_.broadcaster.send_match_info();
    if (const auto& run = parts_.match.world().round.progress.run) end_run(*run);
    count_wins();
    ask_rotation();
    const MatchRecord result = parts_.statistics.record_round();
    if (!parts_.match.roster().players().empty()) log_round_end(parts_.context.log, outcome_text(), result);
}

void Rounds::end_run(const game::Run& run) {
    if (!is_run_lost(parts_.match, parts_.sessions)) return;
    level_start_.reset();
    if (next_) next_->saved_run.reset();
    parts_.context.events.emplace_back(RunEnded{run});
}

void Rounds::count_wins() {
    Match& match = parts_.match;
    std::set<std::string_view> names;
    for (const auto& [id, player] : match.roster().players()) names.insert(player.name);
    const auto note = [&](const net::Key& key, const protocol::PlayerInfo& player) {
        match.tally().note(key, player, match.has_won(player),
                           [&](const std::string& name) { return names.contains(name); });
    };
    match.tally().count_round();
    for (const auto& [id, player] : match.roster().players()) {
        if (player.role == protocol::PlayerRole::bot) note({}, player);
    }
    for (const Session* session : parts_.sessions.all()) note(session->key(), session->player());
}

void Rounds::ask_rotation() {
    parts_.context.events.emplace_back(RoundOver{.last_choice_unplayed = choice_unplayed_});
    choice_unplayed_ = !parts_.context.settings.rotation->empty();
    if (choice_unplayed_) rotation_asked_ = parts_.context.now;
}

std::string Rounds::outcome_text() const {
    const Match& match = parts_.match;
    const game::Round& round = match.world().round;
    if (const auto& run = round.progress.run)
        return fmt::format("the run {} ends in level {}", content::name_of(*run), run->level + 1);
    if (round.winner) {
        return fmt::format("{} wins the round with {} frags", match.winner_name().value_or(""),
                           match.score_of(*round.winner).frags);
    }
    if (round.winning_team == game::Team::none) return "the round is a draw";
    return fmt::format("the {} team wins the round", game::team_names[index_of(round.winning_team)]);
}

}  // namespace shrapnel::server
