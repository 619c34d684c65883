// A map with its looks: what the rules need, and what the screen needs besides.
#pragma once

#include <array>
#include <memory>

#include "content/visuals/map_visuals.hpp"
#include "engine/bytes.hpp"
#include "game/terrain/map.hpp"

namespace shrapnel::content {

// Of all that a bundle holds: two maps with one hash play and look alike.
using MapHash = std::array<std::uint8_t, 16>;

struct Level {
    std::string name;
    std::shared_ptr<const game::Map> map;
    MapVisuals visuals;
    MapHash hash{};
    Bytes bundle{};                       // The map and its looks, as they are sent and stored.
    bool generated = false;               // A server makes another of its kind for each round.
    std::vector<std::string> warnings{};  // For its author.
};

using LevelPtr = std::shared_ptr<const Level>;

}  // namespace shrapnel::content
