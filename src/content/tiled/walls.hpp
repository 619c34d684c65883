// Which cells are walls. What a layer says outranks what a tile says, and that outranks its collision shapes;
// an object has the last word on itself.
#pragma once

#include "content/tiled/layers.hpp"
#include "content/tiled/tile_atlas.hpp"

namespace shrapnel::content::tiled {

class Walls {
public:
    struct OfTile {
        std::optional<bool> solid;
        std::vector<Point> footprint;  // The cells that its shapes take, from its own.
    };

    Walls(const Rect& area, Point tile_size, TileAtlas& palette);

    OfTile of_tile(TileName name, Gid gid);
    void add_tile(const FlatLayer& layer, const OfTile& tile, Point cell);
    // `tile` is that of a tile object.
    void add_object(const FlatLayer& layer, const Element& element, const Object& object,
                    const std::optional<TileName>& tile);

    const std::vector<std::uint8_t>& cells() const { return cells_; }

private:
    void add(Point cell);
    std::vector<Point> cells_under(Shape shape, Vec2f offset, const Rect& bounds, const Element& blame);
    // As they lie within `size`, after the flips.
    std::vector<Shape> shapes_of(TileName name, Gid gid, Vec2f size);

    Rect area_;
    Point tile_size_;
    TileAtlas& palette_;
    Rasterizer rasterizer_;
    std::vector<std::uint8_t> cells_;
};

}  // namespace shrapnel::content::tiled
