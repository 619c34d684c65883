// Divides a map's open ground into connected regions. Props do not separate regions, since they can be
// broken.
#pragma once

#include "game/terrain/map.hpp"

namespace shrapnel::content {

class WalkableRegions {
public:
    // A region with fewer tiles than this is too small to play in.
    static constexpr std::int32_t min_playable_tiles = 4;

    // `painted` says of each cell whether any tile is drawn there.
    WalkableRegions(const game::Map& map, std::vector<bool> painted);

    // Returns spawns spread over the region that looks most like the arena, or none if every region is too
    // small.
    std::vector<game::Spawn> propose_spawns() const;
    // Returns the indices of the spawns outside the region that holds the most spawns.
    std::vector<std::size_t> cut_off_spawns() const;
    // Whether both tiles are open, and a player can walk from one to the other.
    bool connected(Point a, Point b) const {
        return !map_.solid(a) && !map_.solid(b) && labels_[map_.cell(a)] == labels_[map_.cell(b)];
    }
    // Whether any spawn is in a region that is large enough to play in.
    bool has_playable_spawn() const;

private:
    struct Region {
        std::int32_t tiles = 0;
        std::int32_t painted = 0;
        bool enclosed = true;  // The region does not reach the map's edge.
    };

    void flood(Point start);
    std::uint32_t region_of(const game::Spawn& spawn) const;
    std::vector<Point> spawn_candidates(std::uint32_t region) const;

    const game::Map& map_;
    std::vector<bool> painted_;
    std::vector<std::uint32_t> labels_;  // For each cell, an index into the regions.
    std::vector<Region> regions_{1};     // Region 0 stands for the walls.
};

}  // namespace shrapnel::content
