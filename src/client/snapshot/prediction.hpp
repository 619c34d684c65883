// The own player and their shots, run ahead of the server with the server's own step.
#pragma once

#include "client/scene.hpp"
#include "client/snapshot/snapshot_buffer.hpp"
#include "engine/state/rollback.hpp"

namespace shrapnel::client {

enum class Correction : std::uint8_t { none, explained, unexplained };

// Explained by a death, a respawn, a push or following somebody: things that no client can foresee.
Correction judge(const protocol::OwnState& expected, const protocol::OwnState& actual);

// What a step needs to know of the rest of the world.
struct PredictionContext {
    const SnapshotBuffer& replica;
    const std::vector<game::Cover>& cover;
    bool seen = true;  // Unless it is, own shots meet nobody and there are no effects.
};

class Predictor {
public:
    // How far it runs past the last snapshot before it waits: about a second.
    static constexpr std::int64_t max_ahead = 63;

    Predictor(const game::Rules& rules, game::ActorId id, Tick tick, const protocol::OwnState& own);

    Tick confirmed() const { return rollback_.confirmed(); }
    Tick predicted() const { return rollback_.predicted(); }
    bool can_advance() const { return rollback_.can_advance(); }
    const game::Usercmd& usercmd(Tick tick) const { return rollback_.input(tick); }
    // These as predicted for the newest tick.
    Vec2 position() const { return rollback_.state(predicted()).entities.get<game::Body>(entity_).position; }
    protocol::OwnState own() const { return protocol::own_state(rollback_.state(predicted()), entity_); }
    std::span<const Stamped<game::Hit>> hits() const {
        return rollback_.state(predicted()).events.since<game::Hit>(predicted());
    }

    void advance(const game::Usercmd& usercmd, const PredictionContext& around, Effects& effects);
    // `tick` is after the confirmed one and not after the predicted one.
    Correction reconcile(Tick tick, const protocol::OwnState& own, const PredictionContext& around);
    // Begins again from a tick that it has not reached.
    void restart(Tick tick, const protocol::OwnState& own);
    // Adds the own player and bullets, `scene.fraction` of the way to the newest tick.
    void draw(Scene& scene) const;

private:
    const game::World& start_at(Tick tick, const protocol::OwnState& own);
    void step(game::World& world, const game::Usercmd& usercmd, const PredictionContext& around);

    void add_effects(const protocol::OwnState& before, Effects& effects) const;

    const game::Rules* rules_;
    game::ActorId id_;
    game::World start_;  // With only the own player. It is kept so that a restart allocates nothing.
    EntityId entity_;
    std::vector<EntityId>
        actors_;  // The world's table, which is as long as the id is high and never changes.
    Rollback<game::World, game::Usercmd> rollback_;
    Vec2f error_;  // From where the player is to where they are drawn. It fades, so a correction glides.
};

}  // namespace shrapnel::client
