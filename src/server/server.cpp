#include "server/server.hpp"

#include "server/connections/disconnect.hpp"
#include "server/match/bot_fill.hpp"

namespace shrapnel::server {
namespace {

std::uint64_t seed_of(const Settings& settings, net::Entropy& entropy) {
    return *settings.seed >= 0 ? static_cast<std::uint64_t>(*settings.seed) : entropy.number();
}

}  // namespace

Server::Server(Time now, Setup setup, Settings settings, Log& log)
    : context_{
          .log = log, .settings = std::move(settings), .now = now, .calendar = std::move(setup.calendar)},
      schedule_{now},
      workers_{context_, std::move(setup.make_executor), setup.cores},
      admission_{context_, setup.version, setup.identity, setup.entropy.fork(), setup.host_address},
      match_{setup.first_tick, seed_of(context_.settings, setup.entropy)},
      rounds_{{context_, sessions_, uploads_, match_, shown_scores_, broadcaster_, roster_replicator_,
               statistics_, setup.host_address.has_value()}},
      migration_{
          {context_, admission_, sessions_, match_, bans_, mutes_, chat_, rounds_, membership_, voting_},
          shown_scores_,
          {.version = setup.version,
           .identity = setup.identity,
           .entropy = setup.entropy.fork(),
           .find_level = std::move(setup.find_level),
           .has_own_player = setup.host_address.has_value(),
           .hosts = setup.hosts}},
      source_queries_{setup.entropy.key(), setup.version.release, !setup.host_address},
      discovery_{setup.entropy.number(), setup.version} {
    constexpr std::size_t usual_max_events = 16;
    context_.events.reserve(usual_max_events);
    if (setup.phase == protocol::Phase::playing) {
        rounds_.begin_when_ready(std::move(setup.first_match));
    } else {
        rounds_.begin(setup.phase, std::move(setup.first_match));
    }
}

void Server::receive(Time now, const net::Datagram& datagram) {
    if (restarting_.has_begun()) return;
    context_.now = now;
    last_received_ = now;
    context_.counters.bytes_in += datagram.packet.size();
    const auto header = net::SealedHeader::of(datagram.packet.view());
    const FramePhase interrupted = context_.timer.phase();
    if (header && sessions_.contains(header->id)) {
        if (inbox_.full()) inbox_.read(clock());
        inbox_.add(now, header->id, datagram);
    } else {
        context_.timer.begin(FramePhase::decode);
        receive_from_stranger(datagram);
    }
    if (context_.timer.phase() != interrupted) context_.timer.begin(interrupted);
}

void Server::receive_from_stranger(const net::Datagram& datagram) {
    const ByteView bytes = datagram.packet.view();
    const bool answers_queries = *context_.settings.queries && migration_.hosting();
    if (const auto query = answers_queries ? protocol::a2s::parse_query(bytes) : std::nullopt) {
        const auto read_status = [this](ServerStatus::Detail detail) { return status(detail); };
        if (!source_queries_.answer(context_, datagram.peer, *query, read_status))
            ++context_.counters.queries_refused;
    } else if (const auto probe = net::unpack<protocol::Probe>(bytes)) {
        if (!answers_queries || !discovery_.receive(context_.now, datagram.peer, *probe))
            ++context_.counters.queries_refused;
    } else if (!migration_.receive(datagram)) {
        admission_.receive(datagram);
    }
}

bool Server::update(Time now, const FrameSender::Flush& flush) {
    context_.now = now;
    // Nothing in a crowd's datagrams is needed before the next step, except the acknowledgements of a
    // download.
    if (threads() == 1 || uploads_.busy() || now >= next_step()) inbox_.read(clock());
    voting_.allow_for_stall(context_.stalls.update(now));
    if (discovery_.has_pending())
        discovery_.answer_pending(now, status(ServerStatus::Detail::summary), context_.outbox);

    if (migration_.update_standby()) schedule_.restart(now);
    while (next_tick_between_frames().value_or(Time::max()) <= now) run_tick_between_frames();
    restarting_.update();
    const bool frame_is_due = schedule_.begin_frame(now);
    const bool runs_frame = frame_is_due && migration_.hosting() && !asleep();
    if (runs_frame && plays()) {
        run_frame(flush);
    } else if (frame_is_due && !asleep()) {
        run_frame_without_ticks();
    } else if (frame_is_due) {
        shedder_.reset();
    }
    // Maps go last, so that snapshots do not queue behind them.
    if (uploads_.busy()) uploads_.update(context_);
    return runs_frame;
}

void Server::run_frame(const FrameSender::Flush& flush) {
    context_.timer.begin(FramePhase::input);
    rounds_.before_joins();
    migration_.admit_pending();
    messages_.update();
    voting_.update();
    idle_players_.update();
    fill_with_bots(context_, sessions_, match_, roster_replicator_);
    rounds_.before_ticks();

    step(static_cast<std::size_t>(ticks_per_frame - match_.world().tick.count % ticks_per_frame));

    context_.timer.begin(FramePhase::interest);
    match_.record_frame(threads());
    roster_replicator_.update();
    kill_feed_.update(match_.world());
    flag_returns_.update();
    rounds_.after_ticks();
    results_replicator_.update();
    pausing_.send_while_playing();
    permissions_.update();
    chat_replicator_.update();

    context_.timer.begin(FramePhase::save);
    statistics_.record_some();
    if (MatchObserver* observer = broadcaster_.observer()) observer->on_step(schedule_.last_frame(), match_);

    context_.timer.begin(FramePhase::interest);
    sender_.send_frame(clock(), shedder_.shedding(), flush);
    context_.timer.begin(FramePhase::save);
    migration_.end_frame();
    ++context_.counters.frames;
}

// Play is paused, or another server hosts it. People still join, leave and talk.
void Server::run_frame_without_ticks() {
    context_.timer.begin(FramePhase::input);
    migration_.admit_pending();
    messages_.update();
    if (migration_.plays()) {
        voting_.update();
    } else {
        voting_.allow_for_stall(frame_duration);
    }
    roster_replicator_.update();
    results_replicator_.update();
    pausing_.send_while_stopped(migration_.reason_to_pause());
    permissions_.update();
    chat_replicator_.update();
    sender_.send_messages_only();
    pausing_.pass_frame();
    context_.timer.begin(FramePhase::save);
    migration_.end_frame();
}

void Server::run_tick_between_frames() {
    step(1);
    sender_.send_tick(clock());
    context_.timer.begin(FramePhase::save);
    if (MatchObserver* observer = broadcaster_.observer()) observer->on_step(clock().time, match_);
}

// In each tick, each player's usercmd goes into the world, and the world advances.
void Server::step(std::size_t ticks) {
    context_.timer.begin(FramePhase::input);
    usercmds_.collect(ticks);
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        context_.timer.begin(FramePhase::input);
        usercmds_.apply(tick);
        match_.step(context_.timer);
    }
}

std::optional<ServerEvent> Server::poll_event() {
    if (events_taken_ < context_.events.size()) return std::move(context_.events[events_taken_++]);
    context_.events.clear();
    events_taken_ = 0;
    return std::nullopt;
}

std::optional<Time> Server::next_tick_between_frames() const {
    const Tick next = match_.world().tick + 1;
    if (!match_.netcode().steps_between_frames() || next.ends_frame() || asleep() || !plays())
        return std::nullopt;
    return clock().time_of(next);
}

Time Server::next_step() const {
    const Time step = next_tick_between_frames().value_or(next_frame());
    return uploads_.busy() ? std::min(step, context_.now + FrameSchedule::drain_interval) : step;
}

Time Server::next_update(Time now) const {
    const bool quiet = now > last_received_ + 1s;
    return quiet ? next_frame() : std::min(next_step(), schedule_.next_drain(now));
}

void Server::configure(const Settings& settings) {
    const protocol::MatchInfo before = match_.info(context_.settings);
    context_.own_settings = settings;
    context_.use_overrides(match_.overrides());
    admission_.configure();
    match_.configure(context_.settings);
    voting_.configure();
    permissions_.invalidate();
    if (match_.info(context_.settings) != before) broadcaster_.send_match_info();
}

void Server::shut_down(const std::string& reason) {
    migration_.shut_down(close_reason(protocol::DisconnectCode::shut_down, reason));
}

void Server::set_observer(MatchObserver* observer) {
    broadcaster_.set_observer(observer);
    roster_replicator_.restart_observer();
}

void Server::answer(net::ConnectionId to, std::string_view text) {
    if (Session* session = sessions_.find(to)) session->send_answer(text);
}

}  // namespace shrapnel::server
