#include "client/rollback/rollback_client.hpp"

#include "client/load_bot.hpp"
#include "net/datagram.hpp"

namespace shrapnel::client {

namespace ball = game::ball;

namespace {

// Restores the high bits of a payload's tick. Returns nothing for a tick that no server can have reached.
std::optional<Tick> relay_tick(const protocol::ConfirmedInputs& relay, Tick recent) {
    const Tick tick = unwrap(relay.tick, recent);
    if (tick < Tick{} || tick > protocol::last_tick) return std::nullopt;
    return tick;
}

}  // namespace

net::Packet RollbackClient::ready_payload(protocol::MatchId match) {
    return net::Packet::of(protocol::RollbackInput{.match = match, .wants_state = true});
}

std::unique_ptr<ClientNetcode> RollbackClient::start(Time now, ByteView payload, const NetcodeSetup& setup) {
    const auto relay = net::decode<protocol::ConfirmedInputs>(payload);
    if (!relay) return nullptr;
    const auto tick = relay_tick(*relay, setup.recent_tick);
    const auto& frame = relay->frame;
    const auto pitch = ball::Pitch::of(setup.rules.map, setup.rules.tuning.ball);
    if (!tick || !frame || !frame->state || !pitch) return nullptr;
    return std::make_unique<RollbackClient>(now, setup, *pitch, *tick, frame->state->world);
}

RollbackClient::RollbackClient(Time now, const NetcodeSetup& setup, ball::Pitch pitch, Tick tick,
                               const ball::World& state)
    : pitch_{std::move(pitch)},
      id_{setup.own_id},
      log_{setup.log},
      time_sync_{now, tick, setup.round_trip},
      rollback_{tick, state, max_ahead},
      view_{state},
      relayed_{tick - 1},
      restarted_at_{tick},
      last_relay_{now},
      sampled_{time_sync_.tick(now)} {
    own_hashes_.claim(tick.frame()) = protocol::hash_of(state);
}

std::optional<std::size_t> RollbackClient::seat() const {
    const auto index = static_cast<std::size_t>(std::ranges::find(seats_, id_) - seats_.begin());
    return index < seats_.size() ? std::optional{index} : std::nullopt;
}

void RollbackClient::receive(Time now, ByteView payload, PlayStats& stats) {
    const auto relay = net::decode<protocol::ConfirmedInputs>(payload);
    const auto tick = relay ? relay_tick(*relay, relayed_) : std::nullopt;
    if (relay && tick) {
        apply(now, *tick, *relay, stats);
    } else {
        ++stats.refused;
    }
}

// Stores the confirmed inputs up to `tick`. The known inputs never have a gap: the server repeats all that
// has not been acknowledged, so a payload is accepted only if it joins on to them and fits in the ring. The
// exception is a payload with the whole state, from which the client restarts after a desync or an outage.
// Apart from such a restart nothing is simulated here, so several payloads between two updates cost one
// replay.
void RollbackClient::apply(Time now, Tick tick, const protocol::ConfirmedInputs& relay, PlayStats& stats) {
    const Tick before_first = tick - std::ssize(relay.inputs);
    const bool contiguous = before_first <= relayed_ && tick - confirmed() < ticks_kept;
    const auto& frame = relay.frame;
    const bool restarts = frame && frame->state && tick >= confirmed() && (wants_state_ || !contiguous);
    if (relay.inputs.empty() || (!contiguous && !restarts)) {
        ++stats.refused;
        return;
    }
    last_relay_ = now;
    Tick next = before_first;
    for (const ball::Inputs& inputs : relay.inputs) {
        ++next;
        if (next <= relayed_) continue;
        own_input_missed_ = own_input_missed_ || (next <= predicted() && missed_own_input(next, inputs));
        known_inputs_.claim(next.count) = inputs;
    }
    relayed_ = std::max(relayed_, tick);
    if (!frame) return;

    time_sync_.record_snapshot(now, tick, frame->input_timing);
    if (frame->input_timing) newest_acked_ = std::max(newest_acked_, tick + frame->input_timing->newest);
    if (tick >= seats_from_) {
        seats_ = frame->seats;
        seats_from_ = tick;
    }
    const auto others = std::ranges::count_if(seats_, [&](const auto& each) { return each && each != id_; });
    stats += {.snapshots = 1, .visible_players = static_cast<std::uint64_t>(others)};
    server_hashes_.claim(tick.frame()) = frame->hash;
    if (restarts && frame->state) restart(tick, frame->state->world, stats);
    compare_hashes(tick, stats);
}

// Whether the server ran `tick` with another input of ours than was predicted, because ours came too late.
bool RollbackClient::missed_own_input(Tick tick, const ball::Inputs& real) const {
    const auto own_seat = seat();
    return own_seat && real[*own_seat] != inputs_for(tick)[*own_seat];
}

// Counts a correction if the own player is no longer where `before` had them. Contact with the ball or with
// another player explains one, since their inputs are guessed. A late input or a desync does not.
void RollbackClient::count_correction(const ball::World& before, bool unexplained, PlayStats& stats) const {
    const auto own_seat = seat();
    if (!own_seat ||
        before.players[*own_seat].body.position == world(predicted()).players[*own_seat].body.position)
        return;
    stats += {.corrections = 1, .unexplained_corrections = unexplained};
}

void RollbackClient::restart(Tick tick, const ball::World& state, PlayStats& stats) {
    const Tick shown = predicted();
    const ball::World before = world(shown);
    rollback_.restart(tick, state);
    while (predicted() < shown && rollback_.can_advance())
        rollback_.advance(inputs_for(predicted() + 1), stepper());
    view_.note_correction(before, world(predicted()));
    count_correction(before, true, stats);
    view_.note_confirmed(state, seats_, effects_);
    own_hashes_.claim(tick.frame()) = protocol::hash_of(state);
    restarted_at_ = tick;
    wants_state_ = false;
}

// The inputs to simulate `tick` with. Beyond the known inputs, the other players are guessed to keep pressing
// what they last pressed.
ball::Inputs RollbackClient::inputs_for(Tick tick) const {
    const ball::Inputs* known = known_inputs_.find(std::min(tick, relayed_).count);
    ball::Inputs inputs = known ? *known : ball::Inputs{};
    const ball::Input* own = own_inputs_.find(tick.count);
    if (const auto own_seat = seat();
        own_seat && own && tick > relayed_ && inputs[*own_seat].has(ball::Input::seated))
        inputs[*own_seat] = own->in_seat();
    return inputs;
}

void RollbackClient::advance() {
    rollback_.advance(inputs_for(predicted() + 1), stepper());
    view_.fade();
    view_.note_events(predicted(), world(predicted()), seats_, effects_);
}

// Confirms each tick whose inputs are known, which frees its saved state. Call it only after wrong guesses
// have been replayed. It stops one tick short of the predicted one, because the scene is blended from that
// tick. At the end of each frame the world's hash is compared with the server's. After a mismatch no goal is
// taken from this world until a fresh state has arrived. The cost is one hash for each frame.
void RollbackClient::confirm(PlayStats& stats) {
    while (confirmed() < std::min(relayed_, predicted() - 1)) {
        const Tick tick = confirmed() + 1;
        rollback_.confirm(tick);
        if (wants_state_) continue;
        if (tick.ends_frame()) {
            own_hashes_.claim(tick.frame()) = protocol::hash_of(world(tick));
            compare_hashes(tick, stats);
        }
        if (!wants_state_) view_.note_confirmed(world(tick), seats_, effects_);
    }
}

// Call when either hash of a frame has become known; they may come in any order. Only a frame whose hashes
// agree counts as having brought the other players up to date.
void RollbackClient::compare_hashes(Tick tick, PlayStats& stats) {
    const std::uint32_t* theirs = server_hashes_.find(tick.frame());
    const std::uint32_t* ours = own_hashes_.find(tick.frame());
    if (!theirs || !ours) return;
    if (*theirs == *ours) {
        stats.update_share += 1;
    } else if (!wants_state_ && tick >= restarted_at_) {
        if (log_) {
            log_->warn(
                "out of step at tick {}: the server's hash is {:08x} and ours {:08x}; fetching its state",
                tick.count, *theirs, *ours);
        }
        ++stats.desyncs;
        wants_state_ = true;
    }
}

// A spectator has no input that needs a quick response, and so watches the confirmed past, in which nothing
// is guessed.
std::int64_t RollbackClient::ticks_behind() const {
    return seat() ? input_delay_ : time_sync_.view_age() / game::ViewTime::steps_per_tick;
}

// Brings the world up to the clock in three steps. It samples the own input for each tick that is due,
// replays from the first tick whose inputs have changed, and then advances to the due tick less the input
// delay. Sampling goes on while prediction is stalled, so the server keeps receiving input. An update costs
// at most `max_ahead` steps of replay, plus the new ticks. A player sends a packet every tick, because a late
// input makes everyone else roll back further. A spectator sends only once a frame.
bool RollbackClient::update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& stats) {
    time_sync_.update(now, link);
    const Tick due = time_sync_.tick(now);
    // After a stall, the clock may have run far ahead of a server that stood still, and then jumped back.
    if (sampled_ - due > max_ahead) sampled_ = due - 1;
    const bool send = seat() ? sampled_ < due : sampled_.frame() < due.frame();
    sampled_ = std::max(sampled_, due - protocol::RollbackInput::max_inputs);
    while (sampled_ < due) {
        ++sampled_;
        own_inputs_.claim(sampled_.count) = ball::Input::of(latch.take());
    }

    const ball::World before = world(predicted());
    const Tick first_wrong = rollback_.revise([this](Tick tick) { return inputs_for(tick); }, stepper());
    if (first_wrong <= predicted()) {
        ++stats.rollbacks;
        count_correction(before, own_input_missed_, stats);
        view_.note_correction(before, world(predicted()));
        for (Tick tick = first_wrong; tick <= predicted(); ++tick)
            view_.note_events(tick, world(tick), seats_, effects_);
    }
    own_input_missed_ = false;
    confirm(stats);
    const Tick target = std::max(due - ticks_behind(), relayed_ - max_ahead);
    while (predicted() < target && rollback_.can_advance()) {
        advance();
        confirm(stats);
    }
    return send;
}

net::Packet RollbackClient::payload(protocol::MatchId match) {
    protocol::RollbackInput input{match, wrap(relayed_), wants_state_, wrap(sampled_), {}};
    if (sent_ != sampled_) {
        sent_ = sampled_;
        time_sync_.record_sent(sampled_);
        const Tick before_first =
            std::max(sampled_ - protocol::RollbackInput::max_inputs, std::min(newest_acked_, sampled_ - 1));
        for (Tick tick = before_first + 1; tick <= sampled_; ++tick) {
            const ball::Input* own = own_inputs_.find(tick.count);
            input.inputs.push_back(own ? *own : ball::Input{});
        }
    }
    return net::Packet::of(input);
}

Scene RollbackClient::scene(Time now, Angle /*aim*/) const {
    const double fraction = std::clamp(time_sync_.past(now, predicted() + ticks_behind()), 0.0, 1.0);
    Scene scene = view_.draw(pitch_, world(std::max(predicted() - 1, confirmed())), world(predicted()),
                             static_cast<float>(fraction), seats_, id_);
    scene.tick = predicted();
    scene.fraction = fraction;
    scene.interrupted = now - last_relay_ > interrupted_after;
    return scene;
}

std::vector<std::string> RollbackClient::net_graph_lines(const PlayStats& stats) const {
    return {fmt::format("rollbacks {}, desyncs {}", stats.rollbacks, stats.desyncs),
            fmt::format("{} ticks ahead of confirmed", predicted() - confirmed())};
}

game::Controls RollbackClient::load_bot_controls(LoadBotState& bot) const {
    return bot.rollback.think(world(predicted()), pitch_, seat());
}

}  // namespace shrapnel::client
