// A client's part in a ball match: the whole world is predicted, and rolled back when a guess was wrong.
#pragma once

#include "client/netcode.hpp"
#include "client/rollback/ball_view.hpp"
#include "engine/io/log.hpp"
#include "engine/state/rollback.hpp"

namespace shrapnel::client {

class RollbackClient final : public ClientNetcode {
public:
    static constexpr std::int64_t max_ahead = 30;

    // It begins from the state in a frame, which must then be received too. `log` may be null.
    RollbackClient(Time now, game::ball::Pitch pitch, game::ActorId id, Tick tick,
                   const game::ball::World& state, Duration round_trip, Log* log);

    void receive(Time now, Tick tick, const protocol::ConfirmedInputs& relay, PlayStats& stats);
    // An input is shown that many ticks after it is made, so the others need guessing for fewer.
    void set_input_delay(int ticks) { input_delay_ = ticks; }

    bool update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& stats) override;
    net::Packet payload(protocol::MatchId match) override;
    Time next_tick() const override { return time_sync_.time_of(sampled_ + 1); }
    Scene scene(Time now) const override;
    Effects take_effects() override { return std::exchange(effects_, {}); }
    const TimeSync& time_sync() const override { return time_sync_; }

    const game::ball::Pitch& pitch() const { return pitch_; }
    std::optional<std::size_t> seat() const;
    Tick relayed() const { return relayed_; }
    Tick confirmed() const { return rollback_.confirmed(); }
    Tick predicted() const { return rollback_.predicted(); }
    // From the confirmed tick to the predicted one.
    const game::ball::World& world(Tick tick) const { return rollback_.state(tick); }

private:
    game::ball::Inputs inputs_for(Tick tick) const;
    auto stepper() const {
        return [this](game::ball::World& world, const game::ball::Inputs& inputs) {
            step(world, pitch_, inputs);
        };
    }
    void restart(Tick tick, const game::ball::World& state);
    void advance();
    void confirm(PlayStats& stats);
    // How far the shown world is behind the clock.
    std::int64_t ticks_behind() const;

    game::ball::Pitch pitch_;
    game::ActorId id_;
    Log* log_;
    TimeSync time_sync_;
    Rollback<game::ball::World, game::ball::Inputs> rollback_;
    BallView view_;
    Effects effects_;
    int input_delay_ = 0;

    Ring<game::ball::Inputs, 128> known_;  // As the server confirmed them.
    Tick relayed_;                         // The newest of those, with no gap before it.
    Ring<std::uint32_t, 64> hashes_;       // The server's, by frame.
    bool wants_state_ = false;
    protocol::BallSeats seats_;
    Tick seats_from_;
    Time last_relay_;

    Ring<game::ball::Input, 128> own_;
    Tick sampled_;  // The newest of those.
    Tick sent_;
    Tick server_has_;
};

}  // namespace shrapnel::client
