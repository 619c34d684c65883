// How a map is drawn: its images, the tiles cut from them, and the layers of tiles. Positions are in the
// map's own pixels, in which a cell measures `MapVisuals::tile_size`.
#pragma once

#include <functional>
#include <optional>

#include "engine/io/devices.hpp"

namespace shrapnel::content {

struct Image {
    std::string file;            // The bytes of the image file.
    std::optional<Color> key{};  // The colour that is drawn as transparent.

    bool operator==(const Image&) const = default;
};

struct Frame {
    std::uint32_t tile = 0;
    std::int32_t ms = 0;

    bool operator==(const Frame&) const = default;
};

struct Tile {
    std::optional<std::uint16_t> image;  // Without an image, a placeholder is drawn.
    Rect source;
    Point size;
    Point offset{};  // From the cell's lower left corner to the tile's.
    std::vector<Frame> frames{};

    bool operator==(const Tile&) const = default;
};

// A tile index and its flips. The diagonal flip is applied first.
struct Cell {
    static constexpr std::uint32_t diagonal = 1;
    static constexpr std::uint32_t vertical = 2;
    static constexpr std::uint32_t horizontal = 4;
    std::uint32_t bits = 0;  // 0 is no tile.

    static constexpr Cell of(std::uint32_t tile, std::uint32_t flips = 0) {
        return {(tile + 1) << 3 | flips};
    }
    constexpr bool operator==(const Cell&) const = default;
    constexpr bool empty() const { return bits < 8; }
    constexpr std::uint32_t tile() const { return (bits >> 3) - 1; }
    constexpr bool has(std::uint32_t flip) const { return (bits & flip) != 0; }
};

// A tile that is off the grid: a tile object, or the image of an image layer.
struct Decal {
    Cell cell;
    Rect target;
    std::int32_t degrees = 0;  // Clockwise about its middle.

    bool operator==(const Decal&) const = default;
};

struct Layer {
    Rect area;                // In cells.
    std::vector<Cell> cells;  // Row by row.
    Point offset{};
    Color tint{};
    std::vector<Decal> decals{};

    bool operator==(const Layer&) const = default;
};

// One tile, ready to draw.
struct TileDraw {
    const Tile& tile;
    Cell cell;
    Rect target;
    Color tint;
    std::int32_t degrees = 0;

    // The colour drawn for a missing image. It is muted, and differs between tiles so that the layout shows.
    Color placeholder() const;
};

struct MapVisuals {
    Point tile_size{32, 32};
    Color background = Color::rgb(0x14121c);
    bool from_the_right = false;  // The drawing order, which matters where tiles overlap.
    bool from_below = false;
    std::vector<Image> images;
    std::vector<Tile> tiles;
    std::vector<Layer> layers;  // From bottom to top.

    bool operator==(const MapVisuals&) const = default;

    // How many cells the largest tile reaches beyond its own, up to 32.
    std::int32_t overhang() const;
};

struct Selection {
    Rect pixels;
    std::int32_t overhang = 0;
    std::int64_t ms = 0;  // For animations.
    bool decals = true;
};

// Visits the tiles in drawing order, until `visit` returns false. Some may lie outside the selection.
void each_tile_draw(const MapVisuals& visuals, const Selection& selection,
                    const std::function<bool(const TileDraw&)>& visit);

}  // namespace shrapnel::content
