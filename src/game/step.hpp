// One tick of the shooting modes: the list of systems, in the order in which they run.
#pragma once

#include "engine/measure/frame_timer.hpp"
#include "game/world_index.hpp"

namespace shrapnel::game {

// Advances one tick, in which each player does what their Usercmd component says. The server and a
// predicting client call this same function; a client's world simply holds no one but its own player.
void step(World& world, const Rules& rules, StepCaches& caches, FrameTimer* timer = nullptr);
// Counts a tick in which nothing happens; see countdown.hpp.
void step_still(World& world);

}  // namespace shrapnel::game
