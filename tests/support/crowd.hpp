// A crowd of scripted clients, for benchmarks.
#pragma once

#include "support/arena.hpp"

namespace shrapnel::test {

// They join 16 in a frame, and then play for 4 s.
inline void join_crowd(Arena& arena, std::int64_t players, const client::MapSource& maps = {}) {
    for (std::int64_t guest = 0; guest < players; ++guest) {
        arena.add(fmt::format("Guest {}", guest), {.headless = true, .maps = maps}).roam(true);
        if (guest % 16 == 15) arena.run_for(frame_duration);
    }
    arena.run_for(4s);
}

}  // namespace shrapnel::test
