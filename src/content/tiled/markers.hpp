// Turns Tiled objects into spawns, props, pickups, goals and flags.
#pragma once

#include "content/tiled/tilesets.hpp"
#include "game/terrain/map.hpp"

namespace shrapnel::content::tiled {

// A Tiled object that has a meaning in the game.
struct Marker {
    enum class Role : std::uint8_t { spawn, map_object, goal, flag };

    Role role{};
    game::Team team{};
    game::Kind kind{};
    std::optional<game::Weapon> weapon{};
    std::string unknown_team{};  // The value of a `team` property that names no team.
    Element element{};
    Vec2f middle{};  // In cells.
    Vec2f size{};
};

// Recognises an object by its type or, if it has none, by its name and then by its layer's name. A tile
// object takes its team and weapon from `tile` unless it names its own.
std::optional<Marker> marker_of(const Object& object, const TileInfo& tile, const std::string& layer);

// The words that `marker_of` knows, in the singular.
std::vector<std::string> marker_keywords();
// Removes "red" or "blue" from either end of a word.
std::string_view without_team(std::string_view word);

// Adds the markers to `map`, whose walls must be complete. A marker that cannot be placed is skipped with a
// warning. `origin` is Tiled's coordinate of the map's first cell. Returns the element of each spawn added.
std::vector<Element> place_markers(game::Map& map, std::span<const Marker> markers, Point origin,
                                   SourceFiles& sources);

}  // namespace shrapnel::content::tiled
