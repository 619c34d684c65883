// Warnings about maps that load, but probably do not play as their author meant.
#pragma once

#include <set>

#include "content/tiled/layers.hpp"
#include "content/tiled/tilesets.hpp"
#include "game/terrain/map.hpp"

namespace shrapnel::content::tiled {

class Advice {
public:
    explicit Advice(SourceFiles& sources) : sources_{sources} {}

    // Warns of a name that is nearly a keyword.
    void check_layer(const FlatLayer& layer);
    // For an object that is neither a wall nor one of the game's objects. Each word is reported once.
    void check_unused(const Element& element, const Object& object, const TileInfo& tile);
    // For an object that is a wall only because it lies in a solid layer.
    void check_wall_by_layer(const Element& element, const Object& object);
    // Warns of a map with no walls or too few spawns. `spawns_placed` says that the game chose them.
    void check_map(const game::Map& map, bool spawns_placed);

private:
    SourceFiles& sources_;
    std::set<std::string> words_seen_;
};

}  // namespace shrapnel::content::tiled
