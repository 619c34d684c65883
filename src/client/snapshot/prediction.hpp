// Client-side prediction and reconciliation. The own player and their shots are run ahead of the server with
// the server's own `game::step`, so that the controls respond at once.
//
//   tick           99    100   101   102   103   104   105
//   saved states    C --> . --> . --> . --> . --> . --> P      C: confirmed, P: predicted
//   snapshot for 102                  S                        S replaces the saved state of 102
//   if S differs                      C ==> . ==> . ==> P      103 to 105 are replayed with their usercmds
//
// The simulation is deterministic, so the prediction is exact as long as each usercmd reaches the server in
// time and nothing else affects the player. When it is wrong, the state is corrected at once, while the drawn
// position glides to it over a few ticks. A replay never gives out an effect again.
#pragma once

#include "client/scene.hpp"
#include "client/snapshot/snapshot_buffer.hpp"
#include "engine/state/rollback.hpp"
#include "game/step.hpp"

namespace shrapnel::client {

enum class Correction : std::uint8_t { none, explained, unexplained };

// Compares a predicted position with the server's. A difference is explained if it comes from something that
// no client can foresee: a death, a respawn, a push, an upgrade or spectating.
Correction classify_correction(const protocol::OwnState& expected, const protocol::OwnState& actual);

// What a step needs to know of the rest of the world.
struct PredictionContext {
    const SnapshotBuffer& snapshots;
    const std::vector<game::Cover>& cover;
    bool headless = false;  // If this is set, the own shots hit nobody and there are no effects.
};

class Predictor {
public:
    // Prediction stalls this many ticks after the last snapshot, which is about a second.
    static constexpr std::int64_t max_ahead = 63;

    Predictor(const game::Rules& rules, game::ActorId id, Tick tick, const protocol::OwnState& own);

    Tick confirmed() const { return rollback_.confirmed(); }
    Tick predicted() const { return rollback_.predicted(); }
    bool can_advance() const { return rollback_.can_advance(); }
    const game::Usercmd& usercmd(Tick tick) const { return rollback_.input(tick); }
    // These three describe the newest predicted tick.
    Vec2 position() const { return own().body.position; }
    const protocol::OwnState& own() const { return rollback_.state(predicted()).own; }
    // Call this one right after `advance`.
    std::span<const Stamped<game::Hit>> hits() const { return world_.events.since<game::Hit>(predicted()); }

    void advance(const game::Usercmd& usercmd, const PredictionContext& context, Effects& effects);
    // `tick` must be after the confirmed tick and not after the predicted one.
    Correction reconcile(Tick tick, const protocol::OwnState& own, const PredictionContext& context);
    // Discards the prediction and begins again from a tick that it had not reached.
    void restart(Tick tick, const protocol::OwnState& own);
    // Adds the own player and bullets, `scene.fraction` of the way to the newest tick.
    void draw(Scene& scene) const;
    // Starts to load into the CPU's cache what a step will read.
    void prefetch() const {
        world_.entities.prefetch_all();
        rollback_.prefetch();
    }

private:
    // All of the world that lasts from one tick to the next. A whole World would be slow to copy.
    struct Saved {
        Tick tick;
        protocol::OwnState own;
        std::vector<game::Bullet> bullets{};
    };

    void load(const Saved& saved);
    void step(Saved& saved, const game::Usercmd& usercmd, const PredictionContext& context);

    void add_effects(const protocol::OwnState& before, Effects& effects) const;

    const game::Rules* rules_;
    game::ActorId id_;
    game::World world_;  // It holds only the own player and their bullets.
    EntityId entity_;
    bool world_is_newest_ = false;  // Whether it holds the state that the next step starts from.
    game::StepCaches caches_;
    Rollback<Saved, game::Usercmd> rollback_;
    // The offset from where the player is to where they are drawn. It fades, so a correction glides.
    Vec2f error_;
};

}  // namespace shrapnel::client
