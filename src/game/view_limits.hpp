// How much of the world a player can see. The camera keeps within these limits, and the server relies on that
// when it decides which actors to send.
#pragma once

#include <cstdint>

#include "engine/math/fixed.hpp"

namespace shrapnel::game {

// What a 16:9 screen shows of the world, in pixels. A screen of another shape shows the same area.
inline constexpr Point standard_view{640, 360};
// The farthest that the camera leads its player toward the aim.
inline constexpr std::int32_t max_camera_lead = 64;
// Allows for the predicted player being ahead of where the server has them.
inline constexpr std::int32_t interest_margin = 96;
// How far a player's area of interest reaches in each direction. Servers and clients of every version rely
// on this value.
inline constexpr Point interest_reach{640, 430};

}  // namespace shrapnel::game
