// How many steps each tile is from the nearest player. One search serves all the enemies.
#pragma once

#include <vector>

#include "game/terrain/map.hpp"

namespace shrapnel::game {

// It is spread only now and then, so it is part of the world's state and no mere cache.
class FlowField {
public:
    // It reaches the 16,384 nearest tiles.
    void spread(const Terrain& terrain, std::span<const Point> players);

    std::optional<int> steps(const Map& map, Point tile) const;
    // The neighbour to go to, diagonal if both ways round are free; nothing beyond its reach.
    std::optional<Point> downhill(const Map& map, Point tile) const;
    // The nearest first.
    const std::vector<Point>& tiles() const { return tiles_; }

private:
    std::vector<std::uint16_t> steps_;  // Plus one; 0 is out of reach.
    std::vector<Point> tiles_;
};

}  // namespace shrapnel::game
