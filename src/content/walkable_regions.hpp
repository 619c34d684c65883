// A map's open ground, in the regions within which one can walk. Props part nothing, since they break.
#pragma once

#include "game/terrain/map.hpp"

namespace shrapnel::content {

class WalkableRegions {
public:
    // With fewer tiles in one piece there is no room to play.
    static constexpr std::int32_t least_room = 4;

    // `painted` says of each cell whether any tile is drawn there.
    WalkableRegions(const game::Map& map, std::vector<bool> painted);

    // Spread over the region that looks most like the arena. None if there is no room.
    std::vector<game::Spawn> propose_spawns() const;
    // The indices of the map's spawns from which there is no way to most of the others.
    std::vector<std::size_t> cut_off_spawns() const;
    // Whether any of them has room.
    bool spawns_have_room() const;

private:
    struct Region {
        std::int32_t tiles = 0;
        std::int32_t painted = 0;
        bool enclosed = true;  // It does not reach the map's edge.
    };

    void flood(Point start);
    std::uint32_t region_of(const game::Spawn& spawn) const;
    std::vector<Point> places_in(std::uint32_t region) const;

    const game::Map& map_;
    std::vector<bool> painted_;
    std::vector<std::uint32_t> labels_;  // For each cell, an index into the regions.
    std::vector<Region> regions_{1};     // The first stands for walls.
};

}  // namespace shrapnel::content
