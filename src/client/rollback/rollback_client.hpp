// The client's half of rollback netcode, which ball uses. The server sends everyone's inputs instead of
// state, and the client simulates the whole world from them.
//
//                confirmed      relayed                  predicted    sampled
//   ticks  ----------|-------------|-------------------------|-----------|---->
//   other inputs     <--- known ---><-- guessed: unchanged -->
//   own input        <--- known ---><---------- as sampled -------------->
//                                                            <-- delay -->
//
// When the real inputs differ from the guess, the world is rolled back to the first wrong tick and replayed.
// The simulation is deterministic, so the confirmed world is the server's, bit for bit. Each frame carries a
// hash to check that, and after a mismatch the client asks for the whole state. Goals and the score are shown
// only from the confirmed world, so they are never taken back. Prediction stalls `max_ahead` ticks past the
// confirmed one.
#pragma once

#include "client/netcode.hpp"
#include "client/rollback/ball_view.hpp"
#include "client/time_sync.hpp"
#include "engine/io/log.hpp"
#include "engine/state/rollback.hpp"

namespace shrapnel::client {

class RollbackClient final : public ClientNetcode {
public:
    static constexpr std::int64_t max_ahead = 30;

    // These two are described in NetcodeFactory.
    static net::Packet ready_payload(protocol::MatchId match);
    static std::unique_ptr<ClientNetcode> start(Time now, ByteView payload, const NetcodeSetup& setup);

    RollbackClient(Time now, const NetcodeSetup& setup, game::ball::Pitch pitch, Tick tick,
                   const game::ball::World& state);

    void receive(Time now, ByteView payload, PlayStats& stats) override;
    bool update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& stats) override;
    net::Packet payload(protocol::MatchId match) override;
    // The input is still sent at once, so each tick of delay is one tick fewer of guessing the others.
    void set_input_delay(int ticks) override { input_delay_ = ticks; }
    Tick sampled_tick() const override { return sampled_; }
    Time next_tick() const override { return time_sync_.time_of(sampled_ + 1); }
    Scene scene(Time now, Angle aim) const override;
    Effects take_effects() override { return std::exchange(effects_, {}); }
    std::vector<std::string> net_graph_lines(const PlayStats& stats) const override;
    game::Controls load_bot_controls(LoadBotState& bot) const override;

    // A spectator has no seat.
    std::optional<std::size_t> seat() const;
    Tick relayed() const { return relayed_; }
    Tick confirmed() const { return rollback_.confirmed(); }
    Tick predicted() const { return rollback_.predicted(); }
    // `tick` must be between the confirmed tick and the predicted one.
    const game::ball::World& world(Tick tick) const { return rollback_.state(tick); }

private:
    static constexpr std::int64_t ticks_kept = 128;  // The length of both histories of inputs.

    void apply(Time now, Tick tick, const protocol::ConfirmedInputs& relay, PlayStats& stats);
    game::ball::Inputs inputs_for(Tick tick) const;
    auto stepper() const {
        return [this](game::ball::World& world, const game::ball::Inputs& inputs) {
            step(world, pitch_, inputs);
        };
    }
    bool missed_own_input(Tick tick, const game::ball::Inputs& real) const;
    void count_correction(const game::ball::World& before, bool unexplained, PlayStats& stats) const;
    void restart(Tick tick, const game::ball::World& state, PlayStats& stats);
    void advance();
    void confirm(PlayStats& stats);
    void compare_hashes(Tick tick, PlayStats& stats);
    // How many ticks the shown world is behind the clock.
    std::int64_t ticks_behind() const;

    game::ball::Pitch pitch_;
    game::ActorId id_;
    Log* log_;
    TimeSync time_sync_;
    Rollback<game::ball::World, game::ball::Inputs> rollback_;
    BallView view_;
    Effects effects_;
    int input_delay_ = 0;

    Ring<game::ball::Inputs, ticks_kept> known_inputs_;  // Everyone's inputs, as the server confirmed them.
    Tick relayed_;                                       // The newest tick up to which all inputs are known.
    Ring<std::uint32_t, 64> server_hashes_;              // Of the world, by frame.
    Ring<std::uint32_t, 64> own_hashes_;
    Tick restarted_at_;  // A desync before this tick has been mended already.
    bool wants_state_ = false;
    protocol::BallSeats seats_;
    Tick seats_from_;
    Time last_relay_;

    Ring<game::ball::Input, ticks_kept> own_inputs_;
    Tick sampled_;  // The newest tick whose own input has been sampled.
    Tick sent_;
    bool own_input_missed_ = false;  // Since the last update.
    Tick newest_acked_;              // The newest own input that is known to have arrived.
};

}  // namespace shrapnel::client
