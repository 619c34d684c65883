// A map's layers with their groups undone, and the area that they cover.
#pragma once

#include "content/tiled/cells.hpp"

namespace shrapnel::content::tiled {

// With all that it has from its groups.
struct FlatLayer {
    Element element;
    std::string name;  // Its letters, in lower case.
    Vec2f offset;
    double opacity = 1;
    Color tint;
    bool visible = true;
    std::optional<bool> solid;  // By its name, its class or its property.
    std::vector<Chunk> chunks;
    Rect area;    // Round its chunks.
    Point shift;  // Its offset, to the nearest cell.

    Color color() const;
};

struct Layout {
    std::vector<FlatLayer> layers;  // The lowest first.
    Rect area;                      // In cells; never empty.
    bool infinite = false;
};

// It checks the limits on sizes, and has read no cell when it does.
Layout layout_of(const Element& map, Point tile_size);

// Whether these letters are a word for walls.
bool means_walls(std::string_view letters);

}  // namespace shrapnel::content::tiled
