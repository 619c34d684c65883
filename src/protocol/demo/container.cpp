#include "protocol/demo/container.hpp"

#include <zlib.h>
#include <zstd.h>

#include "net/bit_stream.hpp"
#include "protocol/demo/partial_index.hpp"

namespace shrapnel::protocol::demo {
namespace {

constexpr std::string_view magic = "SHRAPNEL DEMO\n";

// The header has its own checksum, so that a damaged size is not mistaken for a truncated file.
struct BlockHeader {
    static constexpr std::size_t bytes = 25;

    std::uint8_t type = 0;
    Span span;
    std::uint32_t packed_size = 0;
    std::uint32_t size = 0;
    std::uint32_t content_checksum = 0;
    std::uint32_t header_checksum = 0;

    void serialize(auto& stream) {
        stream.whole(type);
        for (std::uint32_t* field :
             {&span.first_ms, &span.last_ms, &packed_size, &size, &content_checksum, &header_checksum})
            stream.whole(*field);
    }
};

std::uint32_t checksum_of(ByteView bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}
std::uint32_t checksum_of(const BlockHeader& header) {
    return checksum_of(ByteView{net::encode(header)}.first(BlockHeader::bytes - 4));
}

Result<> check_start(ByteView file) {
    if (!std::ranges::equal(file.first(std::min(file.size(), magic.size())),
                            bytes_of(magic).first(std::min(file.size(), magic.size()))))
        return fail("this is not a Shrapnel demo");
    if (file.size() < magic.size() + 2) return fail("the demo was cut short before its first moment");
    const int found = file[magic.size()] << 8 | file[magic.size() + 1];
    if (found < 1 || found > format)
        return fail("the demo has format {}, but this version plays only up to {}", found, format);
    return {};
}

bool fits_after(const BlockHeader& header, const Index& index, bool first) {
    if (header.size > max_block_bytes || first != (BlockType{header.type} == BlockType::header)) return false;
    if (BlockType{header.type} != BlockType::chunk) return first || BlockType{header.type} == BlockType::end;
    return header.span.first_ms <= header.span.last_ms &&
           (index.chunks.empty() || index.chunks.back().span.last_ms < header.span.first_ms);
}

}  // namespace

Bytes file_start() {
    Bytes start{magic.begin(), magic.end()};
    append(start, std::array<std::uint8_t, 2>{format >> 8, format & 0xff});
    return start;
}

Bytes pack_block(BlockType type, Span span, ByteView content) {
    constexpr int level = 6;
    Bytes packed(ZSTD_compressBound(content.size()));
    packed.resize(content.empty()
                      ? 0
                      : ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(), level));
    BlockHeader header{.type = static_cast<std::uint8_t>(type),
                       .span = span,
                       .packed_size = static_cast<std::uint32_t>(packed.size()),
                       .size = static_cast<std::uint32_t>(content.size()),
                       .content_checksum = checksum_of(packed)};
    header.header_checksum = checksum_of(header);
    Bytes block = net::encode(header);
    append(block, packed);
    return block;
}

Result<Bytes> Block::unpack(ByteView file) const {
    Bytes content(size);
    if (ZSTD_decompress(content.data(), size, file.subspan(offset).data(), packed_size) != size)
        return fail("the demo is damaged: the block at byte {} does not unpack", offset - BlockHeader::bytes);
    return content;
}

// A recording can end at any byte, when the game crashes or the power fails. So a bad block at the end of the
// written data means truncation, and the blocks before it still play. A bad block anywhere else is damage.
Result<> read_blocks(ByteView file, Index& index) {
    if (const auto checked = check_start(file); !checked) return fail(checked);
    // After a power cut, some file systems leave zeros where the last writes should be.
    std::size_t written = file.size();
    while (file[written - 1] == 0) --written;

    index = {.cut_short = true};
    for (std::size_t at = magic.size() + 2; index.cut_short && at + BlockHeader::bytes <= file.size();) {
        const BlockHeader header =
            net::decode<BlockHeader>(file.subspan(at, BlockHeader::bytes)).value_or(BlockHeader{});
        const Block block{.span = header.span,
                          .offset = at + BlockHeader::bytes,
                          .packed_size = header.packed_size,
                          .size = header.size};
        const bool header_is_valid = header.header_checksum == checksum_of(header);
        const std::size_t end = block.offset + (header_is_valid ? block.packed_size : 0);
        if (end > file.size()) break;
        if (!header_is_valid ||
            header.content_checksum != checksum_of(file.subspan(block.offset, block.packed_size))) {
            if (written < end) break;
            return fail("the demo is damaged: the block at byte {} fails its checksum", at);
        }
        if (!fits_after(header, index, index.header.offset == 0))
            return fail("the demo is damaged: the block at byte {} is out of place or too large", at);
        if (BlockType{header.type} == BlockType::header) index.header = block;
        if (BlockType{header.type} == BlockType::chunk) index.chunks.push_back(block);
        index.cut_short = BlockType{header.type} != BlockType::end;
        if (!index.cut_short && end != file.size())
            return fail("the demo is damaged: more follows its end at byte {}", end);
        at = end;
    }
    if (index.chunks.empty()) return fail("the demo was cut short before its first moment");
    return {};
}

Result<Index> read_index(ByteView file) {
    Index index;
    if (const auto read = read_blocks(file, index); !read) return fail(read);
    return index;
}

}  // namespace shrapnel::protocol::demo
