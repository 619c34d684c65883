// How much of the world a player can see. The camera keeps within these limits, and the server relies on that
// when it decides which actors to send.
#pragma once

#include <cstdint>

#include "engine/math/fixed.hpp"

namespace shrapnel::game {

// The largest part of the world that any screen shows, in pixels.
inline constexpr Point max_view{960, 540};
// The farthest that the camera's centre may be from its player.
inline constexpr std::int32_t max_camera_lead = 64;
// Allows for the predicted player being ahead of where the server has them.
inline constexpr std::int32_t interest_margin = 96;
// How far a player's area of interest reaches in each direction.
inline constexpr Point interest_reach{max_view.x / 2 + max_camera_lead + interest_margin,
                                      max_view.y / 2 + max_camera_lead + interest_margin};

}  // namespace shrapnel::game
