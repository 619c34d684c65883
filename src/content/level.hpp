// A map with its looks: what the rules need, and what the screen needs besides.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/outside/devices.hpp"
#include "game/terrain/map.hpp"

namespace shrapnel::content {

// Of the walls, spawns, things and goals: two maps with one hash play alike.
using MapHash = std::array<std::uint8_t, 16>;

struct Tileset {
    std::uint32_t first_tile = 1;
    std::uint32_t count = 0;
    std::int32_t columns = 1;
    std::string image;    // A path,
    std::string bytes{};  // unless the image file itself is here.
};

struct Level {
    std::string name;
    MapHash hash{};
    std::shared_ptr<const game::Map> map;
    Color background = Color::rgb(0x14121c);
    std::vector<Tileset> tilesets;
    std::vector<std::vector<std::uint32_t>> layers;  // The lowest first, each row by row; 0 is no tile.

    // Null if no tileset has it.
    const Tileset* tileset_of(std::uint32_t tile) const;
};

MapHash hash_of(const game::Map& map);

}  // namespace shrapnel::content
