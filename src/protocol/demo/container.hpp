// The demo file format: a sequence of compressed blocks with checksums. docs/demos.md has the layout.
#pragma once

#include "engine/bytes.hpp"
#include "engine/result.hpp"

namespace shrapnel::protocol::demo {

inline constexpr std::uint16_t format = 2;
inline constexpr std::size_t max_file_bytes = 256 << 20;
inline constexpr std::size_t max_block_bytes = 64 << 20;  // After decompression.

enum class BlockType : std::uint8_t { header = 'H', chunk = 'C', end = 'E' };

// The time range of the recording that a block covers.
struct Span {
    std::uint32_t first_ms = 0;
    std::uint32_t last_ms = 0;
};

Bytes file_start();
Bytes pack_block(BlockType type, Span span, ByteView content);

struct Block {
    Span span;
    std::size_t offset = 0;  // Where the compressed content starts in the file.
    std::size_t packed_size = 0;
    std::size_t size = 0;

    Result<Bytes> unpack(ByteView file) const;
};

struct Index {
    Block header;
    std::vector<Block> chunks;  // At least one, in order of time.
    bool cut_short = false;
};

// Verifies every block's checksums. A truncated file is valid up to its last complete block.
Result<Index> read_index(ByteView file);

}  // namespace shrapnel::protocol::demo
