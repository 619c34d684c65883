// The pitch: everything that stays constant during a ball match.
#pragma once

#include <memory>

#include "engine/result.hpp"
#include "game/terrain/map.hpp"
#include "game/tuning.hpp"

namespace shrapnel::game::ball {

// A seat is one of the four player slots. Even seats are red and odd seats are blue.
inline constexpr std::size_t seats = 4;
inline constexpr Fixed post_radius = 5_px;

constexpr std::size_t side_of(std::size_t seat) {
    return seat % 2;
}
constexpr Team team_of(std::size_t seat) {
    return side_of(seat) == 0 ? Team::red : Team::blue;
}

// Returns the posts, which stand at the two corners of each goal that face the other goal. Returns none
// unless the map has exactly two goals.
std::vector<Vec2> posts_of(const Map& map);

// A ball would stick in a square corner, so corners outside the goals are rounded with a radius of one tile.
// Returns the diagonal direction toward the corner that `tile` lies in, or zero if it lies in none.
Point corner_at(const Map& map, Point tile);

struct Pitch {
    std::shared_ptr<const Map> map;
    BallTuning tuning;
    std::array<Goal, 2> goals;  // The goal that red defends, then the one that blue defends.
    std::array<Vec2, 4> posts;
    Vec2 centre;  // Halfway between the goals.
    std::array<Vec2, seats> kick_off;
    std::vector<bool> rounded;  // Row by row: whether the tile lies in a corner.

    // Fails for a map without one goal and two spawns for each team, or with a wall on the centre.
    static Result<Pitch> of(std::shared_ptr<const Map> map, const BallTuning& tuning);
};

}  // namespace shrapnel::game::ball
