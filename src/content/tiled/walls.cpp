#include "content/tiled/walls.hpp"

#include "content/tiled/geometry.hpp"

namespace shrapnel::content::tiled {
namespace {

std::optional<bool> tile_is_solid(TileRef name) {
    const TileInfo& info = name.info();
    if (info.solid) return info.solid;
    return means_walls(info.type) ? true : name.tileset->solid;
}

}  // namespace

Walls::Walls(const Rect& area, Point tile_size, TileAtlas& atlas)
    : area_{area}, tile_size_{tile_size}, atlas_{atlas}, cells_(cells_in(area)) {}

void Walls::add(Point cell) {
    if (const auto index = index_in(area_, cell)) cells_[*index] = 1;
}

std::vector<Point> Walls::cells_under(Shape shape, Vec2f offset, const Rect& bounds,
                                      const Element& error_element) {
    for (Vec2f& corner : shape.corners) corner = divided(corner + offset, tile_size_);
    return rasterizer_.cells_under(shape, bounds, error_element);
}

std::vector<Shape> Walls::shapes_of(TileRef name, Gid gid, Vec2f size) {
    std::vector<Shape> shapes;
    const Cell cell = Cell::of(0, gid.flips());
    for (const Object& object : name.info().shapes) {
        const Tile tile = atlas_.measure(name);
        Shape& shape = shapes.emplace_back(object.shape());
        rasterizer_.spend(32 + 4 * std::ssize(shape.corners), name.tileset->element);
        for (Vec2f& corner : shape.corners) {
            corner = divided(corner, cells_in(tile.source) > 0 ? tile.source.size : tile.size);
            if (cell.has(Cell::diagonal)) std::swap(corner.x, corner.y);
            corner = {(cell.has(Cell::horizontal) ? 1 - corner.x : corner.x) * size.x,
                      (cell.has(Cell::vertical) ? 1 - corner.y : corner.y) * size.y};
        }
    }
    return shapes;
}

Walls::TileWalls Walls::walls_of(TileRef name, Gid gid) {
    TileWalls walls{tile_is_solid(name), {}};
    if (!walls.solid && name.info().shapes.empty() && name.info().hints_solid) walls.solid = true;
    if (walls.solid || name.info().shapes.empty()) return walls;
    const Tile tile = atlas_.measure(name);
    const Vec2f size =
        Vec2f::of(Cell::of(0, gid.flips()).has(Cell::diagonal) ? Point{tile.size.y, tile.size.x} : tile.size);
    const Vec2f corner = Vec2f::of(tile.offset + Point{0, tile_size_.y}) - Vec2f{0, size.y};
    // Hand-drawn shapes often stray over their tile's edge. The bounds keep them out of the neighbouring
    // cells.
    const Point first = rounded(divided(corner, tile_size_) - Vec2f{0.25F, 0.25F});
    const Rect bounds{first, rounded(divided(corner + size, tile_size_) + Vec2f{0.25F, 0.25F}) - first};
    for (Shape& shape : shapes_of(name, gid, size)) {
        const auto cells = cells_under(std::move(shape), corner, bounds, name.tileset->element);
        rasterizer_.spend(8 * std::ssize(cells), name.tileset->element);
        walls.footprint.insert(walls.footprint.end(), cells.begin(), cells.end());
    }
    std::ranges::sort(walls.footprint, {}, [](Point cell) { return std::pair{cell.y, cell.x}; });
    walls.footprint.erase(std::ranges::unique(walls.footprint).begin(), walls.footprint.end());
    return walls;
}

void Walls::add_tile(const FlatLayer& layer, const TileWalls& tile, Point cell) {
    if (const auto solid = layer.solid ? layer.solid : tile.solid) {
        if (*solid) add(cell);
        return;
    }
    if (tile.footprint.size() > 1) rasterizer_.spend(std::ssize(tile.footprint), layer.element);
    for (const Point offset : tile.footprint) add(cell + offset);
}

Walls::Cause Walls::add_object(const FlatLayer& layer, const Element& element, const Object& object,
                               const std::optional<TileRef>& tile) {
    std::optional<bool> solid = object.solid;
    if (!solid && means_walls(object.type.empty() ? object.name : object.type)) solid = true;
    std::optional<bool> without_layer = solid;
    if (!without_layer && tile) without_layer = tile_is_solid(*tile);
    const bool has_tile_shapes = tile && !tile->info().shapes.empty();
    // Other games also set `collision` on triggers and teleporters, which are shapes with a name or a class.
    const bool may_be_a_trigger = !tile && !(object.type.empty() && object.name.empty());
    if (!without_layer && !has_tile_shapes && !may_be_a_trigger &&
        object.hints_solid.value_or(tile && tile->info().hints_solid))
        without_layer = true;
    if (!solid) solid = layer.solid ? layer.solid : without_layer;

    const Vec2f anchor = tile ? tile->tileset->anchor : Vec2f{};
    std::vector<Shape> shapes;
    if (solid.value_or(false) && object.has_shape()) shapes = {object.shape(anchor)};
    if (!solid && tile) {
        shapes = shapes_of(*tile, object.gid, object.size);
        for (Shape& shape : shapes) shape = object.placed(std::move(shape), anchor);
    }
    for (Shape& shape : shapes) {
        for (const Point cell : cells_under(std::move(shape), layer.offset, area_, element)) add(cell);
    }
    if (shapes.empty()) return Cause::none;
    return without_layer.value_or(has_tile_shapes) ? Cause::itself : Cause::only_its_layer;
}

}  // namespace shrapnel::content::tiled
