#include "content/tiled/layers.hpp"

#include <algorithm>
#include <cmath>

#include "content/limits.hpp"
#include "content/tiled/geometry.hpp"
#include "game/terrain/map.hpp"

namespace shrapnel::content::tiled {
namespace {

FlatLayer child_layer(const FlatLayer& group, const Element& element) {
    FlatLayer layer = group;
    layer.element = element;
    layer.name = letters_of(element.text("name"));
    layer.offset = group.offset + Vec2f{static_cast<float>(element.real("offsetx")),
                                        static_cast<float>(element.real("offsety"))};
    layer.opacity *= std::clamp(element.real("opacity", 1), 0.0, 1.0);
    const Color tint = element.color("tintcolor").value_or(Color{});
    for (const auto part : {&Color::red, &Color::green, &Color::blue, &Color::alpha})
        layer.tint.*part = static_cast<std::uint8_t>(layer.tint.*part * tint.*part / 255);
    layer.visible = group.visible && element.text("visible") != "0";
    if (means_walls(layer.name) || means_walls(letters_of(element.type()))) layer.solid = true;
    if (const auto solid = element.solid()) layer.solid = solid;
    return layer;
}

void flatten_group(const FlatLayer& group, std::vector<FlatLayer>& layers) {
    group.element.each("", [&](const Element& element) {
        const std::string_view kind = element.name();
        if (kind == "group") flatten_group(child_layer(group, element), layers);
        if (kind != "layer" && kind != "objectgroup" && kind != "imagelayer") return;
        if (layers.size() == max_layers) element.refuse("the map has more than {} layers", max_layers);
        layers.push_back(child_layer(group, element));
    });
}

}  // namespace

Color FlatLayer::color() const {
    return {tint.red, tint.green, tint.blue, static_cast<std::uint8_t>(std::lround(tint.alpha * opacity))};
}

Layout layout_of(const Element& map, Point tile_size) {
    Layout layout;
    layout.infinite = map.text("infinite") == "1";
    if (!layout.infinite) layout.area.size = map.point("width", "height", 1, game::max_map_tiles, {});
    const Point declared = layout.area.size;
    flatten_group({map}, layout.layers);

    std::size_t cells = 0;
    for (FlatLayer& layer : layout.layers) {
        if (layer.element.name() != "layer") continue;
        layer.chunks = chunks_of(layer.element, declared);
        std::size_t in_chunks = 0;
        for (const Chunk& chunk : layer.chunks) {
            layer.area = bounding_box(layer.area, chunk.area);
            in_chunks += cells_in(chunk.area);
        }
        layer.shift = rounded(divided(layer.offset, tile_size));
        if (layout.infinite)
            layout.area = bounding_box(layout.area, {layer.area.corner + layer.shift, layer.area.size});
        const Point size = layout.infinite ? layout.area.size : layer.area.size;
        if (std::max(size.x, size.y) > game::max_map_tiles)
            layer.element.refuse("with it the map spreads over {} x {} tiles, and the limit is {} a side",
                                 size.x, size.y, game::max_map_tiles);
        cells += std::max(in_chunks, cells_in(layer.area));
        if (cells > max_cells)
            layer.element.refuse("with it the tile layers have more than the {} cells allowed", max_cells);
    }
    if (cells_in(layout.area) == 0) layout.area = {{}, {1, 1}};
    return layout;
}

}  // namespace shrapnel::content::tiled
