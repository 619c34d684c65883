// The confirmed ball world: who sits where, and the inputs that led to it.
#pragma once

#include "engine/state/ring.hpp"
#include "game/ball/bot.hpp"
#include "game/world.hpp"
#include "protocol/rollback.hpp"

namespace shrapnel::server {

class BallMatch {
public:
    BallMatch(game::ball::Pitch pitch, Tick tick, std::uint64_t seed);

    const game::ball::Pitch& pitch() const { return pitch_; }
    const game::ball::World& world() const { return world_; }
    // For setting up a situation. Clients take it for a desync.
    game::ball::World& world() { return world_; }
    // Of the world at the end of the last frame.
    std::uint32_t hash() const { return hash_; }
    const protocol::BallSeats& seats() const { return seats_; }
    // Null for a tick that is not among the last ones.
    const game::ball::Inputs* inputs(Tick tick) const { return inputs_.find(tick.count); }

    // With no team, or no free seat in it, they have none.
    void seat(game::ActorId id, std::optional<game::Team> team);
    bool is_seated(game::ActorId id) const { return std::ranges::count(seats_, id) > 0; }
    // Whether a match that has begun has lacked a side for too long to go on.
    bool abandoned() const { return waited_ > 30 * ticks_per_second; }

    // `outer` has the players' usercmds and scores, and the round. This advances its tick too.
    void step(game::World& outer);

private:
    void report(const std::array<std::int32_t, 2>& score_before, game::World& outer) const;

    game::ball::Pitch pitch_;
    game::ball::World world_;
    std::uint32_t hash_ = 0;
    protocol::BallSeats seats_;
    std::array<game::ball::Bot, game::ball::seats> bots_;
    Ring<game::ball::Inputs, protocol::ConfirmedInputs::max_ticks> inputs_;
    std::int32_t waited_ = 0;
};

}  // namespace shrapnel::server
