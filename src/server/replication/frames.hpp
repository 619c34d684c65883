// The recent frames, quantized once for all clients. Every client's baselines point into them.
#pragma once

#include <vector>

#include "engine/state/ring.hpp"
#include "protocol/actor_state.hpp"

namespace shrapnel::server {

struct FrameActor {
    game::ActorId id{};
    protocol::ActorState state;
    std::int64_t changed = 0;  // The frame since which it has been like this.
};

// An attack that is announced or under way, and the box that its pellets are in.
struct Volley {
    game::Attack attack;
    Point low;
    Point high;
};

struct Frame {
    Tick tick;
    std::vector<FrameActor> actors;  // In order of id. Spectators are not among them.
    std::vector<Volley> volleys;     // In order of id.
    std::vector<Stamped<game::Hit>> hits;
    std::vector<game::CalledOff> called_off;

    // Null if it is not there.
    const FrameActor* find(game::ActorId id) const;
};

class Frames {
public:
    void record(const game::World& world, const game::Rules& rules);
    const Frame& latest() const { return *frames_.find(latest_); }
    // Null if that frame is too old to be a baseline.
    const Frame* find(std::int64_t frame) const;

private:
    Ring<Frame, 32> frames_;
    std::int64_t latest_ = 0;
};

}  // namespace shrapnel::server
