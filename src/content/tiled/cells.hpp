// The cells of a tile layer, in each of the ways that Tiled writes them.
#pragma once

#include "content/tiled/document.hpp"

namespace shrapnel::content::tiled {

// A tile's number among all of a map's tilesets, and how it is turned.
struct Gid {
    std::uint32_t bits = 0;

    // The fourth bit from the top is for hexagonal maps, and may be left over from one.
    std::uint32_t number() const { return bits & 0x0fffffff; }
    std::uint32_t flips() const { return bits >> 29; }
};

// A rectangle of cells that is stored as one. A finite layer is a single chunk.
struct Chunk {
    Rect area;
    Element data;
    std::string_view encoding;
    std::string_view compression;
};

// It reads no cell yet. `map_size` is for a layer that does not give its own.
std::vector<Chunk> chunks_of(const Element& layer, Point map_size);

// Exactly as many as its area has, row by row. It never takes memory for more.
std::vector<Gid> read_cells(const Chunk& chunk);

std::optional<Bytes> from_base64(std::string_view text);

}  // namespace shrapnel::content::tiled
