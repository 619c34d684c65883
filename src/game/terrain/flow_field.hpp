// A flow field: how many steps each tile is from the nearest player. One search serves all the enemies.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "game/terrain/map.hpp"

namespace shrapnel::game {

// All that a field is computed from, besides the map. The world keeps this and renews it a few times a
// second; the field itself is a cache.
struct FlowSources {
    static constexpr std::size_t max_players = 16;  // More than co-op takes.

    std::vector<Point> players;  // Their tiles.
    std::vector<Cover> cover;    // Of each of the map's objects.

    bool operator==(const FlowSources&) const = default;
    void reserve() {
        players.reserve(max_players);
        cover.reserve(max_map_objects);
    }
};

class FlowField {
public:
    // Searches breadth first from the players, over the 16,384 nearest tiles. It does nothing if the map and
    // the sources are those of the last call.
    void update(const std::shared_ptr<const Map>& map, const FlowSources& sources);

    // Nothing for a tile that the search did not reach.
    std::optional<int> steps(Point tile) const;
    // The neighbour that is nearest to a player. It is a diagonal one only if both tiles beside the corner
    // are open. Nothing if no neighbour is nearer.
    std::optional<Point> downhill(Point tile) const;
    // The tiles that the search reached, the nearest first.
    const std::vector<Point>& tiles() const { return tiles_; }

private:
    std::shared_ptr<const Map> map_;
    FlowSources sources_;
    std::vector<std::uint16_t> steps_;  // For each tile, its steps plus one; 0 is out of reach.
    std::vector<Point> tiles_;
};

}  // namespace shrapnel::game
