// What objects mean to the game: spawns, props, pickups and goals.
#pragma once

#include "content/tiled/object.hpp"
#include "game/terrain/map.hpp"

namespace shrapnel::content::tiled {

// An object that means something.
struct Marker {
    enum class Role : std::uint8_t { spawn, thing, goal };

    Role role{};
    game::Team team{};
    game::Kind kind{};
    std::optional<game::Weapon> weapon{};
    Element element{};
    Vec2f middle{};  // In cells.
    Vec2f size{};
};

// By its type. With none, by its name or else that of its layer.
std::optional<Marker> marker_of(const Object& object, const std::string& layer);

// The map's walls are final. What cannot be put where it is gets a warning and is left out. `origin` is what
// Tiled calls the map's first cell. Returns the element of each spawn.
std::vector<Element> furnish(game::Map& map, std::span<const Marker> markers, Point origin, Sources& sources);

}  // namespace shrapnel::content::tiled
