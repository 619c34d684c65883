#include "client/rollback/rollback_client.hpp"

#include "net/datagram.hpp"

namespace shrapnel::client {

namespace ball = game::ball;

RollbackClient::RollbackClient(Time now, ball::Pitch pitch, game::ActorId id, Tick tick,
                               const ball::World& state, Duration round_trip, Log* log)
    : pitch_{std::move(pitch)},
      id_{id},
      log_{log},
      time_sync_{now, tick, round_trip},
      rollback_{tick, state, max_ahead},
      view_{state},
      relayed_{tick - 1},
      last_relay_{now},
      sampled_{time_sync_.tick(now)} {}

std::optional<std::size_t> RollbackClient::seat() const {
    const auto index = static_cast<std::size_t>(std::ranges::find(seats_, id_) - seats_.begin());
    return index < seats_.size() ? std::optional{index} : std::nullopt;
}

void RollbackClient::receive(Time now, Tick tick, const protocol::ConfirmedInputs& relay, PlayStats& stats) {
    const Tick before_first = tick - std::ssize(relay.inputs);
    const bool follows = before_first <= relayed_ && tick - confirmed() < decltype(known_)::size;
    const auto& frame = relay.frame;
    const bool restarts = frame && frame->state && tick >= confirmed() && (wants_state_ || !follows);
    if (relay.inputs.empty() || (!follows && !restarts)) {
        ++stats.refused;
        return;
    }
    last_relay_ = now;
    for (Tick next = before_first; const ball::Inputs& inputs : relay.inputs) {
        if (++next > relayed_) known_.claim(next.count) = inputs;
    }
    relayed_ = std::max(relayed_, tick);
    if (!frame) return;

    time_sync_.note_snapshot(now, tick, frame->input_timing);
    if (frame->input_timing) server_has_ = std::max(server_has_, tick + frame->input_timing->newest);
    hashes_.claim(tick.frame()) = frame->hash;
    if (tick >= seats_from_) {
        seats_ = frame->seats;
        seats_from_ = tick;
    }
    const auto others = std::ranges::count_if(seats_, [&](const auto& each) { return each && each != id_; });
    stats += {.snapshots = 1, .visible_players = static_cast<std::uint64_t>(others), .update_share = 1};
    if (restarts && frame->state) restart(tick, frame->state->world);
}

void RollbackClient::restart(Tick tick, const ball::World& state) {
    const Tick shown = predicted();
    const ball::World before = world(shown);
    rollback_.restart(tick, state);
    while (predicted() < shown && rollback_.can_advance())
        rollback_.advance(inputs_for(predicted() + 1), stepper());
    view_.note_correction(before, world(predicted()));
    view_.note_confirmed(state, seats_, effects_);
    wants_state_ = false;
}

// Past what is known, everyone else goes on as they were.
ball::Inputs RollbackClient::inputs_for(Tick tick) const {
    const ball::Inputs* known = known_.find(std::min(tick, relayed_).count);
    ball::Inputs inputs = known ? *known : ball::Inputs{};
    const ball::Input* own = own_.find(tick.count);
    if (const auto place = seat(); place && own && tick > relayed_ && inputs[*place].has(ball::Input::seated))
        inputs[*place] = own->in_seat();
    return inputs;
}

void RollbackClient::advance() {
    rollback_.advance(inputs_for(predicted() + 1), stepper());
    view_.fade();
    view_.note_events(predicted(), world(predicted()), seats_, effects_);
}

// The tick before the predicted one is kept, to draw from.
void RollbackClient::confirm(PlayStats& stats) {
    while (confirmed() < std::min(relayed_, predicted() - 1)) {
        const Tick tick = confirmed() + 1;
        rollback_.confirm(tick);
        if (wants_state_) continue;
        const std::uint32_t* expected = tick.ends_frame() ? hashes_.find(tick.frame()) : nullptr;
        if (expected && *expected != protocol::hash_of(world(tick))) {
            if (log_) {
                log_->warn(
                    "out of step at tick {}: the server's hash is {:08x} and ours {:08x}; fetching its state",
                    tick.count, *expected, protocol::hash_of(world(tick)));
            }
            ++stats.desyncs;
            wants_state_ = true;
        } else {
            view_.note_confirmed(world(tick), seats_, effects_);
        }
    }
}

// A spectator has no input to wait for, and so watches the confirmed past, in which nothing is guessed.
std::int64_t RollbackClient::ticks_behind() const {
    return seat() ? input_delay_ : time_sync_.view_age() / game::ViewTime::steps_per_tick;
}

bool RollbackClient::update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& stats) {
    time_sync_.update(now, link);
    const Tick due = time_sync_.tick(now);
    const bool send = seat() ? sampled_ < due : sampled_.frame() < due.frame();
    sampled_ = std::max(sampled_, due - protocol::RollbackInput::max_inputs);
    while (sampled_ < due) own_.claim((++sampled_).count) = ball::Input::of(latch.take());

    const ball::World before = world(predicted());
    const Tick wrong = rollback_.revise([this](Tick tick) { return inputs_for(tick); }, stepper());
    if (wrong <= predicted()) {
        ++stats.rollbacks;
        const auto place = seat();
        if (place && before.players[*place].body.position != world(predicted()).players[*place].body.position)
            ++stats.corrections;
        view_.note_correction(before, world(predicted()));
        for (Tick tick = wrong; tick <= predicted(); ++tick)
            view_.note_events(tick, world(tick), seats_, effects_);
    }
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
    if (std::exchange(sent_, sampled_) != sampled_) {
        time_sync_.note_sent(sampled_);
        const Tick before_first =
            std::max(sampled_ - protocol::RollbackInput::max_inputs, std::min(server_has_, sampled_ - 1));
        for (Tick tick = before_first + 1; tick <= sampled_; ++tick) {
            const ball::Input* own = own_.find(tick.count);
            input.inputs.push_back(own ? *own : ball::Input{});
        }
    }
    return net::Packet::of(input);
}

Scene RollbackClient::scene(Time now) const {
    const double fraction = std::clamp(time_sync_.past(now, predicted() + ticks_behind()), 0.0, 1.0);
    Scene scene = view_.draw(pitch_, world(std::max(predicted() - 1, confirmed())), world(predicted()),
                             static_cast<float>(fraction), seats_, id_);
    scene.tick = predicted();
    scene.fraction = fraction;
    scene.interrupted = now - last_relay_ > interrupted_after;
    return scene;
}

}  // namespace shrapnel::client
