// Flattens a map's layer groups into a list, and finds the area that the layers cover.
#pragma once

#include "content/tiled/cells.hpp"

namespace shrapnel::content::tiled {

// A layer, combined with the offset, opacity, tint, visibility and solidity of its groups.
struct FlatLayer {
    Element element;
    std::string name;  // Normalised by `letters_of`.
    Vec2f offset;
    double opacity = 1;
    Color tint;
    bool visible = true;
    std::optional<bool> solid;  // Set by the layer's name, class or property.
    std::vector<Chunk> chunks;
    Rect area;    // The bounding box of the chunks.
    Point shift;  // `offset`, rounded to whole cells.

    Color color() const;
};

struct Layout {
    std::vector<FlatLayer> layers;  // From bottom to top.
    Rect area;                      // In cells; never empty.
    bool infinite = false;
};

// Checks the size limits before any cell is decoded.
Layout layout_of(const Element& map, Point tile_size);

}  // namespace shrapnel::content::tiled
