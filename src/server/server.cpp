#include "server/server.hpp"

#include "engine/text.hpp"

namespace shrapnel::server {
namespace {

using protocol::Phase;
using protocol::Standing;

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
    peak_players = std::max(peak_players, other.peak_players);
    return *this;
}

Server::Server(Time now, Setup setup, Settings settings, Log& log)
    : log_{log},
      settings_{std::move(settings)},
      gate_{setup.version, setup.identity, setup.entropy.fork(), log},
      match_{setup.stage, setup.first_tick, seed_of(settings_, setup.entropy)},
      now_{now},
      frame_time_{now} {
    match_.begin(setup.phase, setup.stage, settings_);
    gate_.configure(settings_);
}

void Server::receive(Time now, const net::Datagram& datagram) {
    last_traffic_ = now_ = now;
    const auto header = net::SealedHeader::of(datagram.packet.view());
    const auto session = header ? sessions_.find(header->id) : sessions_.end();
    if (session == sessions_.end()) {
        gate_.receive(now, datagram, outbox_);
    } else if (!session->second.receive(now, datagram, match_, {match_.world().tick, frame_time_}, outbox_)) {
        ++counters_.refused;
    }
}

bool Server::update(Time now) {
    now_ = now;
    if (now < next_frame()) return false;
    frame_time_ = now - next_frame() > max_catch_up ? now : next_frame();
    run_frame();
    return true;
}

Time Server::next_update(Time now) const {
    if (now > last_traffic_ + 1s) return next_frame();
    return std::min(next_frame(), frame_time_ + ((now - frame_time_) / drain_interval + 1) * drain_interval);
}

void Server::run_frame() {
    gate_.update(now_, [this](const Applicant& applicant) { return admit(applicant); }, outbox_);
    attend_sessions();
    balance_bots();
    if (match_.next_round_due()) begin(Phase::playing, match_.stage());
    step_world();
    report_frame();
    for (auto& [id, session] : sessions_) {
        session.send_frame(now_, match_, {match_.world().tick, frame_time_}, settings_, scratch_, outbox_);
    }
    ++counters_.frames;
}

void Server::step_world() {
    // A round's clock starts with its first player.
    if (unplayed_ && !roster_.players().empty())
        begin(match_.phase() == Phase::room ? Phase::room : Phase::playing, match_.stage());
    unplayed_ = roster_.players().empty() && absent_.empty();

    for (const auto& [id, player] : roster_.players()) {
        if (player.standing == Standing::bot && match_.phase() != Phase::room && !match_.has(id)) {
            match_.enter(id, Standing::bot, {});
        }
    }
    for (const auto& [key, session] : sessions_) {
        if (!session.in_match() || match_.has(session.id())) continue;
        match_.enter(session.id(), Standing::guest, score_of(session.id()));
        returning_.erase(session.id());
    }
    for (int tick = 0; tick < ticks_per_frame; ++tick) {
        for (auto& [key, session] : sessions_) {
            if (session.in_match())
                match_.control(session.id(), session.next_usercmd(now_, match_, settings_));
        }
        match_.step();
    }
}

void Server::report_frame() {
    const game::World& world = match_.world();
    const Tick first = world.tick - (ticks_per_frame - 1);
    counters_.shots += world.events.since<game::Fired>(first).size();
    for (const auto& [tick, kill] : world.events.since<game::Killed>(first)) {
        ++counters_.kills;
        broadcast({protocol::Kill{kill.killer, kill.victim}});
        for (const game::ActorId id : {kill.killer, kill.victim})
            broadcast({protocol::PlayerScore{id, score_of(id)}});
    }
    if (!match_.end_frame(settings_)) return;
    broadcast_match();
    if (world.round.winner) {
        log_.info("{} wins the round with {} frags", roster_.at(*world.round.winner).name,
                  score_of(*world.round.winner).frags);
    } else if (!unplayed_) {
        log_.info("the round is a draw");
    }
}

void Server::balance_bots() {
    const auto people = static_cast<int>(sessions_.size());
    const int wanted = std::clamp(*settings_.max_players - people, 0, *settings_.bots);
    while (std::ssize(roster_.players()) < people + wanted) broadcast({roster_.add_bot(now_)});
    for (auto last = roster_.players().rbegin(); std::ssize(roster_.players()) > people + wanted;) {
        if (last->second.standing == Standing::bot) {
            remove_player(last->first);
            last = roster_.players().rbegin();
        } else {
            ++last;
        }
    }
}

void Server::broadcast(const protocol::ServerMessage& message) {
    const Bytes bytes = net::encode(message);
    for (auto& [id, session] : sessions_) session.connection().send_message(bytes);
}

void Server::configure(const Settings& settings) {
    const protocol::MatchInfo before = match_.info(settings_);
    settings_ = settings;
    gate_.configure(settings_);
    match_.set_limits(settings_);
    if (match_.info(settings_) != before) broadcast_match();
}

void Server::begin(Phase phase, Stage stage) {
    const bool back_from_play = phase == Phase::room && match_.phase() != Phase::room;
    match_.begin(phase, std::move(stage), settings_);
    absent_.clear();
    returning_.clear();
    broadcast_match();
    for (auto& [key, session] : sessions_) {
        session.leave_match();
        protocol::PlayerInfo& player = roster_.at(session.id());
        if (back_from_play && std::exchange(player.ready, false)) broadcast({player});
    }
    if (phase == Phase::playing && !roster_.players().empty())
        log_.info("a round begins on {}", match_.info(settings_).map_name);
}

void Server::announce(const std::string& text) {
    const std::string line = clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes);
    log_.info("{}", line);
    broadcast({protocol::Chat{std::nullopt, line}});
}

Counters Server::counters() const {
    Counters all = counters_;
    all.refused += gate_.refused();
    return all;
}

}  // namespace shrapnel::server
