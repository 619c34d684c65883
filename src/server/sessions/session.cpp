#include "server/sessions/session.hpp"

#include "engine/text.hpp"

#include <utility>

namespace shrapnel::server {

bool Session::receive(Time now, const net::Datagram& datagram, const Match& match, const FrameClock& clock,
                      net::Outbox& outbox) {
    if (!datagrams_.would_allow(now)) return false;
    const auto payload = connection_.receive(now, datagram, outbox);
    if (!payload) return false;
    // Only now, or a forger could use up somebody else's budget.
    datagrams_.allow(now);
    if (const auto round_trip = connection_.take_round_trip()) budget_.sample(*round_trip);
    if (!protocol::is_of_match(payload->view(), match.id()) || match.phase() == protocol::Phase::room)
        return true;

    if (match.ball()) {
        const auto input = net::decode<protocol::RollbackInput>(payload->view());
        if (!input) return false;
        Play& play = enter_match();
        play.ball.receive(now, clock, *input, play.inputs);
        return true;
    }
    const auto input = net::decode<protocol::Input>(payload->view());
    if (!input) return false;
    Play& play = enter_match();
    if (input->acks) play.replicator.acknowledge(*input->acks);
    play.inputs.add(now, clock, *input);
    return true;
}

std::optional<Bytes> Session::next_message(Time now) {
    if (!waiting_) waiting_ = connection_.next_message();
    if (!waiting_ || !messages_.allow(now)) return std::nullopt;
    return std::exchange(waiting_, std::nullopt);
}

std::int32_t Session::ping() const {
    return static_cast<std::int32_t>(std::min<std::int64_t>(
        milliseconds_in(connection_.stats().round_trip.mean()), protocol::PlayerPing::max_ms));
}

std::int32_t Session::steady_ping(Time now) {
    if (std::abs(ping() - reported_ping_) > 5 + reported_ping_ / 8 && ping_reports_.allow(now))
        reported_ping_ = ping();
    return reported_ping_;
}

void Session::prefetch_own() const {
    constexpr std::size_t used_of_play = 384;
    prefetch(std::as_bytes(std::span{this, 1}).first(sizeof(Session) - sizeof play_ + used_of_play));
}

std::pair<game::Score, std::int64_t> Session::take_unrecorded(Time now, game::Score score) {
    const game::Score before = std::exchange(recorded_, score);
    const auto spent = std::chrono::floor<std::chrono::seconds>(std::max(now, recorded_at_) - recorded_at_);
    recorded_at_ += spent;
    return {{score.frags - before.frags, score.deaths - before.deaths}, spent.count()};
}

void Session::tell(std::string_view text) {
    const protocol::Chat line{std::nullopt,
                              clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes)};
    if (!line.text.empty()) connection_.send_message(net::encode(protocol::ServerMessage{line}));
}

void Session::tell_census(const protocol::PlayerCounts& player_counts) {
    if (std::exchange(census_, player_counts) != player_counts)
        connection_.send_message(net::Packet::of(protocol::ServerMessage{player_counts}).view());
}

// The way here and back, the time that usercmds wait, and the client's interpolation delay. That last is
// worked out from this end's view of the line, and kept near the middle of what a client may choose in case
// the two directions differ.
Duration Session::estimated_view_age(const InputQueue& inputs) const {
    const net::LinkStats& link = connection_.stats();
    const Duration delay = protocol::interpolation_delay(inputs.earliness().deviation(), link.loss_out);
    return link.round_trip.mean() + inputs.earliness().mean() + std::clamp<Duration>(delay, 100ms, 145ms);
}

game::Usercmd Session::next_usercmd(Time now, const Match& match, const Settings& settings) {
    if (!play_) return {};
    const Tick tick = match.world().tick + 1;
    game::Usercmd usercmd = play_->inputs.take(now, tick);
    usercmd.view = clamp_rewind(usercmd.view, tick, estimated_view_age(play_->inputs),
                                *settings.max_rewind * 1ms, match.world().lag_compensation);
    return usercmd;
}

void Session::observe(const Match& match, std::int32_t most_players, Replicator::Scratch& scratch) {
    if (!play_ || match.ball()) return;
    head_.describe_own(match.world(), match.rules(), match.world().entity_of(id_));
    play_->replicator.observe(match.frames(), head_.viewer(), most_players, scratch);
}

bool Session::send_frame(Time now, const Match& match, const FrameClock& clock, const Settings& settings,
                         Replicator::Scratch& scratch, FrameTimer& timer, net::Outbox& outbox) {
    timer.begin(FramePhase::encode);
    if (match.ball() && play_) {
        send_relay(now, match, clock, settings, outbox);
        return true;
    }
    const auto per_frame = static_cast<int>(rate_ * frame_duration / 1s);
    const std::size_t limit =
        budget_.allow(static_cast<std::size_t>(std::min(*settings.snapshot_bytes, per_frame)));
    if (limit == 0) return false;

    Replicator::Written written;
    if (play_) {
        head_.match = match.id();
        head_.tick = wrap(clock.tick);
        head_.input_timing = play_->inputs.take_input_timing(clock);
        written =
            play_->replicator.write(match.frames(), head_, connection_.payload_room(now, limit), scratch);
    }
    timer.begin(FramePhase::send);
    connection_.send(now, written.payload.view(), limit, outbox);
    budget_.spend(outbox.back().packet.size(), written.wanted_more);
    send_backlog(now, limit, outbox);
    return play_.has_value();
}

void Session::send_relay(Time now, const Match& match, const FrameClock& clock, const Settings& settings,
                         net::Outbox& outbox) {
    constexpr int rate_for_every_tick = 4000;
    if (!play_ ||
        (!clock.tick.ends_frame() && (rate_ < rate_for_every_tick || !match.ball()->is_seated(id_))))
        return;
    const std::size_t limit =
        std::max(static_cast<std::size_t>(*settings.snapshot_bytes), BallFeed::min_datagram);
    const net::Packet payload = play_->ball.relay(match.id(), *match.ball(), clock,
                                                  connection_.payload_room(now, limit), play_->inputs);
    if (payload.size() > 0) connection_.send(now, payload.view(), limit, outbox);
    if (clock.tick.ends_frame()) send_backlog(now, limit, outbox);
}

// A long roster should not trickle in, unless the line is known to be thin.
void Session::send_backlog(Time now, std::size_t limit, net::Outbox& outbox) {
    if (budget_.unhindered() && rate_ == protocol::max_rate &&
        (!play_ || connection_.backlog() > net::max_datagram_bytes)) {
        connection_.send_backlog(now, limit, outbox);
    }
}

}  // namespace shrapnel::server
