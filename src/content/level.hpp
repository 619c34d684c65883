// A level is a map, which the rules need, together with its visuals, which only drawing needs.
#pragma once

#include <array>
#include <memory>

#include "content/visuals/map_visuals.hpp"
#include "engine/bytes.hpp"
#include "game/campaign/areas.hpp"
#include "game/terrain/map.hpp"

namespace shrapnel::content {

// The hash of a bundle's unpacked content. Two levels with the same hash play and look the same.
using MapHash = std::array<std::uint8_t, 16>;

// The image files that generated levels are drawn with. One that is missing is empty.
struct Tilesets {
    std::string caverns;
    std::array<std::string, game::area_table.size()> areas;
};

struct Level {
    std::string name;
    std::shared_ptr<const game::Map> map;
    MapVisuals visuals;
    MapHash hash{};
    Bytes bundle{};                       // The map and its visuals, as they are sent and stored.
    bool generated = false;               // A server generates a new map for each round.
    std::vector<std::string> warnings{};  // The loader's warnings, for the map's author.
    // A level that was generated here has these, so that a server can make the next one without a disk.
    std::shared_ptr<const Tilesets> tilesets{};
};

using LevelPtr = std::shared_ptr<const Level>;

}  // namespace shrapnel::content
