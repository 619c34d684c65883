#include "server/server.hpp"

#include "engine/text.hpp"
#include "server/sides.hpp"

namespace shrapnel::server {
namespace {

using protocol::Phase;
using protocol::PlayerRole;

// After a longer stall the lost time is given up: a rush of frames would help nobody.
constexpr Duration max_catch_up = 3 * frame_duration;

std::uint64_t seed_of(const Settings& settings, net::Entropy& entropy) {
    return *settings.seed >= 0 ? static_cast<std::uint64_t>(*settings.seed) : entropy.number();
}

}  // namespace

Counters& Counters::operator+=(const Counters& other) {
    frames += other.frames;
    shots += other.shots;
    kills += other.kills;
    refused += other.refused;
    bytes_in += other.bytes_in;
    bytes_out += other.bytes_out;
    snapshots += other.snapshots;
    peak_players = std::max(peak_players, other.peak_players);
    return *this;
}

Server::Server(Time now, Setup setup, Settings settings, Log& log)
    : log_{log},
      settings_{std::move(settings)},
      gate_{setup.version, setup.identity, setup.entropy.fork(), log},
      match_{setup.first_tick, seed_of(settings_, setup.entropy)},
      now_{now},
      frame_time_{now},
      calendar_{setup.calendar},
      queries_{setup.entropy.key(), setup.version.release, setup.dedicated},
      beacon_{setup.entropy.number(), setup.version} {
    errands_.reserve(16);
    match_.begin(setup.phase, setup.stage, settings_);
    uploads_.offer(match_.stage().level);
    gate_.configure(settings_);
}

void Server::receive(Time now, const net::Datagram& datagram) {
    last_traffic_ = now_ = now;
    const auto header = net::SealedHeader::of(datagram.packet.view());
    const auto session = header ? by_connection_.find(header->id) : by_connection_.end();
    counters_.bytes_in += datagram.packet.size();
    if (const auto query =
            *settings_.queries ? protocol::a2s::parse_query(datagram.packet.view()) : std::nullopt) {
        if (!queries_.answer(now, datagram.peer, *query, *this, outbox_)) ++counters_.queries_refused;
    } else if (session != by_connection_.end()) {
        receive_from(*session->second, now, datagram);
    } else if (const auto probe = net::unpack<protocol::Probe>(datagram.packet.view())) {
        if (!*settings_.queries || !beacon_.ask(now, datagram.peer, *probe)) ++counters_.queries_refused;
    } else {
        gate_.receive(now, datagram, outbox_);
    }
}

void Server::receive_from(Session& session, Time now, const net::Datagram& datagram) {
    const bool taken = session.receive(now, datagram, match_, clock(), outbox_);
    const Bytes bulk = session.connection().take_bulk();
    if (!taken || (!bulk.empty() && !uploads_.receive(now, session.connection(), bulk))) ++counters_.refused;
}

FrameClock Server::clock() const {
    const Tick tick = match_.world().tick;
    return {tick, frame_time_ + duration_of(tick.count % ticks_per_frame)};
}

std::optional<Time> Server::next_ball_tick() const {
    const Tick next = match_.world().tick + 1;
    if (!match_.ball() || next.ends_frame() || asleep()) return std::nullopt;
    return clock().time_of(next);
}

void Server::run_ball_tick() {
    step_world();
    timer_.begin(FramePhase::encode);
    const std::size_t first = outbox_.size();
    for (Session* session : in_order_) session->send_relay(now_, match_, clock(), settings_, outbox_);
    for (const net::Datagram& datagram : std::span{outbox_}.subspan(first))
        counters_.bytes_out += datagram.packet.size();
    timer_.begin(FramePhase::save);
    if (witness_) witness_->see(clock().time, match_);
}

bool Server::update(Time now, const std::function<void(net::Outbox&)>& flush) {
    now_ = now;
    beacon_.answer(now, *this, outbox_);
    const bool framed = run_due_steps(flush);
    if (uploads_.busy()) send_maps();
    return framed;
}

// After the snapshots, which must not queue behind them.
void Server::send_maps() {
    timer_.begin(FramePhase::send);
    const std::size_t first = outbox_.size();
    uploads_.update(now_, std::int64_t{*settings_.map_rate} * 1024, outbox_);
    for (const net::Datagram& datagram : std::span{outbox_}.subspan(first))
        counters_.bytes_out += datagram.packet.size();
}

Time Server::next_step() const {
    const Time step = next_ball_tick().value_or(next_frame());
    return uploads_.busy() ? std::min(step, now_ + drain_interval) : step;
}

bool Server::run_due_steps(const std::function<void(net::Outbox&)>& flush) {
    while (next_ball_tick().value_or(Time::max()) <= now_) run_ball_tick();
    if (now_ < next_frame()) return false;
    frame_time_ = now_ - next_frame() > max_catch_up ? now_ : next_frame();
    if (asleep()) {
        shedder_ = {};
        return false;
    }
    run_frame();
    send_frames(flush);
    ++counters_.frames;
    return true;
}

Time Server::next_update(Time now) const {
    if (now > last_traffic_ + 1s) return next_frame();
    return std::min(next_step(), frame_time_ + ((now - frame_time_) / drain_interval + 1) * drain_interval);
}

bool Server::asleep() const {
    return roster_.players().empty() && gate_.empty() && *settings_.bots == 0 && *settings_.bot_fill == 0;
}

void Server::note_work(Duration work) {
    const Shedding before = shedding();
    if (!shedder_.note(work)) return;
    if (shedding() > before) {
        log_.warn("frames take too long; shedding {}", shedding_names[game::index_of(shedding())]);
    } else {
        log_.info("the load has eased; no longer shedding {}", shedding_names[game::index_of(before)]);
    }
}

void Server::run_frame() {
    timer_.begin(FramePhase::input);
    std::erase_if(absent_, [&](const auto& entry) { return now_ > entry.second.until; });
    unplayed_ = unplayed_ || (sessions_.empty() && absent_.empty());
    gate_.update(now_, [this](const Applicant& applicant) { return admit(applicant); }, outbox_);
    attend_sessions();
    count_votes();
    balance_bots();
    if (match_.next_round_due()) begin(Phase::playing, next_stage_.value_or(match_.stage()));
    seat_players();
    do step_world();
    while (!match_.world().tick.ends_frame());
    timer_.begin(FramePhase::interest);
    report_frame();
    timer_.begin(FramePhase::save);
    record_players_in_turn();
    if (witness_) witness_->see(frame_time_, match_);
}

void Server::send_frames(const std::function<void(net::Outbox&)>& flush) {
    constexpr std::size_t batch = 16;
    const std::int32_t most_players =
        shedding() >= Shedding::far_entities ? Replicator::crowd / 5 : Replicator::crowd;
    for (std::size_t index = 0; index < in_order_.size(); ++index) {
        Session* session = in_order_[index];
        timer_.begin(FramePhase::interest);
        if (index + 2 < in_order_.size()) {
            in_order_[index + 2]->prefetch_own();
            in_order_[index + 1]->prefetch_lists();
        }
        session->observe(match_, most_players, scratch_);
        tell_tidings(*session);
        if (shedding() >= Shedding::snapshot_rate &&
            (counters_.frames + game::index_of(session->id())) % 2 == 1)
            continue;
        const std::uint64_t before = session->connection().stats().bytes_out;
        counters_.snapshots +=
            session->send_frame(now_, match_, clock(), settings_, scratch_, timer_, outbox_) ? 1 : 0;
        counters_.bytes_out += session->connection().stats().bytes_out - before;
        if (flush && outbox_.size() >= batch) flush(outbox_);
    }
}

void Server::seat_players() {
    // A round starts afresh with its first person, whatever bots were doing in the meantime.
    if (unplayed_ && !sessions_.empty() && match_.phase() != Phase::room)
        begin(Phase::playing, next_stage_.value_or(match_.stage()));
    unplayed_ = sessions_.empty() && absent_.empty();

    // A person is moved for balance only while they are out of the fight.
    const auto may_move = [&](game::ActorId id) { return !match_.is_busy(id); };
    arrange_sides(roster_, match_.mode(), may_move);
    if (match_.phase() == Phase::room) return;
    for (const auto& [id, player] : roster_.players()) {
        if (player.role == PlayerRole::bot) match_.seat(player, {});
    }
    for (const Session* session : in_order_) {
        if (!session->in_match()) continue;
        match_.seat(session->player(), score_of(session->id()));
        returning_.erase(session->id());
    }
}

void Server::step_world() {
    timer_.begin(FramePhase::input);
    for (Session* session : in_order_) {
        if (session->in_match() && match_.has(session->id()))
            match_.control(session->id(), session->next_usercmd(now_, match_, settings_));
    }
    match_.step(timer_);
}

void Server::report_frame() {
    const game::World& world = match_.world();
    counters_.shots += world.events.since<game::Fired>({}).size();
    post_bulletin();
    // In a crowd it changes with every frame, and can wait.
    const bool due = !bulletin_.crowded() || counters_.frames % 10 == 0 || world.round.over;
    if (due && std::exchange(reported_, world.round.progress) != reported_)
        broadcast({protocol::RoundInfo{reported_}});
    if (!match_.end_frame(settings_)) return;
    // The final scores go first.
    bulletin_.rank();
    for (Session* session : in_order_) tell_roster(*session, true);
    broadcast_match();
    if (!roster_.players().empty()) report_outcome();
    record_round();
}

void Server::report_outcome() {
    const game::Round& round = match_.world().round;
    if (round.winner) {
        log_.info("{} wins the round with {} frags", roster_.at(*round.winner).name,
                  score_of(*round.winner).frags);
    } else if (round.winning_team != game::Team::none) {
        log_.info("the {} team wins the round", game::team_names[index_of(round.winning_team)]);
    } else {
        log_.info("the round is a draw");
    }
}

void Server::balance_bots() {
    const auto people = static_cast<int>(sessions_.size());
    const auto playing = static_cast<int>(std::ranges::count_if(
        in_order_, [](const Session* session) { return !session->player().wants_to_watch; }));
    const int room = std::min(*settings_.max_players - people, match_.mode().capacity() - playing);
    int wanted = std::clamp(room, 0, std::max(*settings_.bots, *settings_.bot_fill - playing));
    if (match_.mode().in_pairs() && wanted > 0 && playing + wanted == 3) --wanted;
    while (std::ssize(roster_.players()) < people + wanted) roster_.add_bot(now_);
    for (auto last = roster_.players().rbegin(); std::ssize(roster_.players()) > people + wanted;) {
        if (last->second.role == PlayerRole::bot) {
            remove_player(last->first);
            last = roster_.players().rbegin();
        } else {
            ++last;
        }
    }
}

void Server::configure(const Settings& settings) {
    const protocol::MatchInfo before = match_.info(settings_);
    settings_ = settings;
    gate_.configure(settings_);
    match_.configure(settings_);
    if (match_.info(settings_) != before) broadcast_match();
}

void Server::begin(Phase phase, MatchConfig stage) {
    const bool back_from_play = phase == Phase::room && match_.phase() != Phase::room;
    record_players();
    next_stage_.reset();
    match_.begin(phase, std::move(stage), settings_);
    uploads_.offer(match_.stage().level);
    absent_.clear();
    returning_.clear();
    reported_ = {};
    broadcast_match();
    for (Session* session : in_order_) {
        session->leave_match();
        if (back_from_play) session->player().ready = false;
    }
    if (phase == Phase::playing && !roster_.players().empty())
        log_.info("a round of {} begins on {}", game::mode_names[index_of(match_.stage().mode)],
                  match_.info(settings_).map_name);
}

void Server::announce(const std::string& text) {
    const std::string line = clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes);
    log_.info("{}", line);
    broadcast({protocol::Chat{std::nullopt, line}});
}

Counters Server::counters() const {
    Counters all = counters_;
    all.refused += gate_.refused();
    all.turned_away = gate_.turned_away();
    return all;
}

}  // namespace shrapnel::server
