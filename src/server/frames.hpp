// The recent frames, quantized once for all clients. Every client's baselines point into them.
#pragma once

#include <vector>

#include "engine/ring.hpp"
#include "protocol/actor_state.hpp"

namespace shrapnel::server {

// A bullet's way through one frame.
struct Flight {
    game::Bullet bullet;
    std::int32_t flown = 0;  // Ticks, before this frame.
    Point start;
    Point end;
};

struct Frame {
    Tick tick;
    std::vector<std::optional<protocol::ActorState>> actors;  // By ActorId.
    std::vector<Flight> flights;
    std::vector<Stamped<game::Hit>> hits;

    const protocol::ActorState* find(game::ActorId id) const {
        if (game::index_of(id) >= actors.size()) return nullptr;
        const auto& state = actors[game::index_of(id)];
        return state ? &*state : nullptr;
    }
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
