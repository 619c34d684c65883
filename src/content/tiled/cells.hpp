// Decodes the cells of a tile layer, in every encoding that Tiled writes.
#pragma once

#include "content/tiled/document.hpp"

namespace shrapnel::content::tiled {

// Tiled's global tile id: a tile's number across all of a map's tilesets, with flip flags in the top bits.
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

// Lists a layer's chunks without decoding them. `map_size` is used for a layer that has no size of its own.
std::vector<Chunk> chunks_of(const Element& layer, Point map_size);

// Returns exactly as many cells as the chunk's area has, row by row, and never allocates for more.
std::vector<Gid> read_cells(const Chunk& chunk);

std::optional<Bytes> from_base64(std::string_view text);

}  // namespace shrapnel::content::tiled
