// Every actor at the end of one frame, quantized as snapshots carry it.
#pragma once

#include <vector>

#include "protocol/actor_state.hpp"

namespace shrapnel::server {

struct FrameActor {
    game::ActorId id{};
    protocol::ActorState state;
    std::int64_t changed = 0;  // The number of the frame in which `state` last changed.
};

struct Frame {
    Tick tick;
    std::vector<FrameActor> actors;    // In order of id, so players come first. Spectators are left out.
    std::vector<std::uint16_t> slots;  // By id: the index in `actors` plus one, or 0 for none.

    // Null if the frame has no such actor.
    const FrameActor* find(game::ActorId id) const {
        return index_of(id) < slots.size() && slots[index_of(id)] != 0 ? &actors[slots[index_of(id)] - 1]
                                                                       : nullptr;
    }
};

}  // namespace shrapnel::server
