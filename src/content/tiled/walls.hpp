// Decides which cells are walls. The first of these that says whether something is solid wins: the object
// itself, its layer, its tile, the tile's collision shapes, and last a property such as `collision` on the
// object or the tile. On layers and tilesets such properties mean other things, so they are not read there.
#pragma once

#include "content/tiled/layers.hpp"
#include "content/tiled/tile_atlas.hpp"

namespace shrapnel::content::tiled {

class Walls {
public:
    // Why an object made walls.
    enum class Cause : std::uint8_t { none, itself, only_its_layer };

    struct TileWalls {
        std::optional<bool> solid;
        std::vector<Point> footprint;  // The cells that the tile's shapes cover, relative to its own cell.
    };

    Walls(const Rect& area, Point tile_size, TileAtlas& atlas);

    TileWalls walls_of(TileRef name, Gid gid);
    void add_tile(const FlatLayer& layer, const TileWalls& tile, Point cell);
    // `tile` is set for a tile object.
    Cause add_object(const FlatLayer& layer, const Element& element, const Object& object,
                     const std::optional<TileRef>& tile);

    const std::vector<std::uint8_t>& cells() const { return cells_; }

private:
    void add(Point cell);
    std::vector<Point> cells_under(Shape shape, Vec2f offset, const Rect& bounds,
                                   const Element& error_element);
    // Returns a tile's collision shapes, flipped by `gid` and scaled to `size`.
    std::vector<Shape> shapes_of(TileRef name, Gid gid, Vec2f size);

    Rect area_;
    Point tile_size_;
    TileAtlas& atlas_;
    Rasterizer rasterizer_;
    std::vector<std::uint8_t> cells_;
};

}  // namespace shrapnel::content::tiled
