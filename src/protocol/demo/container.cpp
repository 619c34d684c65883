#include "protocol/demo/container.hpp"

#include <zlib.h>
#include <zstd.h>

#include "net/bit_stream.hpp"

namespace shrapnel::protocol::demo {
namespace {

constexpr std::string_view magic = "SHRAPNEL DEMO\n";

// It has a sum of its own, so that a damaged size is not taken for a file that was cut.
struct BlockHead {
    static constexpr std::size_t bytes = 25;

    std::uint8_t type = 0;
    Span span;
    std::uint32_t packed_size = 0;
    std::uint32_t size = 0;
    std::uint32_t content_sum = 0;
    std::uint32_t head_sum = 0;

    void serialize(auto& stream) {
        stream.whole(type);
        for (std::uint32_t* field :
             {&span.first_ms, &span.last_ms, &packed_size, &size, &content_sum, &head_sum})
            stream.whole(*field);
    }
};

std::uint32_t sum_of(ByteView bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}
std::uint32_t sum_of(const BlockHead& head) {
    return sum_of(ByteView{net::encode(head)}.first(BlockHead::bytes - 4));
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

bool fits_after(const BlockHead& head, const Index& index, bool first) {
    if (head.size > max_block_bytes || first != (BlockType{head.type} == BlockType::header)) return false;
    if (BlockType{head.type} != BlockType::chunk) return first || BlockType{head.type} == BlockType::end;
    return head.span.first_ms <= head.span.last_ms &&
           (index.chunks.empty() || index.chunks.back().span.last_ms < head.span.first_ms);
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
    BlockHead head{static_cast<std::uint8_t>(type), span, static_cast<std::uint32_t>(packed.size()),
                   static_cast<std::uint32_t>(content.size()), sum_of(packed)};
    head.head_sum = sum_of(head);
    Bytes block = net::encode(head);
    append(block, packed);
    return block;
}

Result<Bytes> Block::unpack(ByteView file) const {
    Bytes content(size);
    if (ZSTD_decompress(content.data(), size, file.subspan(offset).data(), packed_size) != size)
        return fail("the demo is damaged: the block at byte {} does not unpack", offset - BlockHead::bytes);
    return content;
}

Result<Index> read_index(ByteView file) {
    if (const auto checked = check_start(file); !checked) return fail(checked);
    // After a power cut, some file systems leave zeros where the last writes should be.
    std::size_t written = file.size();
    while (file[written - 1] == 0) --written;

    Index index{.cut_short = true};
    for (std::size_t at = magic.size() + 2; index.cut_short && at + BlockHead::bytes <= file.size();) {
        const BlockHead head =
            net::decode<BlockHead>(file.subspan(at, BlockHead::bytes)).value_or(BlockHead{});
        const Block block{head.span, at + BlockHead::bytes, head.packed_size, head.size};
        const bool head_is_whole = head.head_sum == sum_of(head);
        const std::size_t end = block.offset + (head_is_whole ? block.packed_size : 0);
        if (end > file.size()) break;
        if (!head_is_whole || head.content_sum != sum_of(file.subspan(block.offset, block.packed_size))) {
            if (written < end) break;
            return fail("the demo is damaged: the block at byte {} fails its checksum", at);
        }
        if (!fits_after(head, index, index.header.offset == 0))
            return fail("the demo is damaged: the block at byte {} is out of place or too large", at);
        if (BlockType{head.type} == BlockType::header) index.header = block;
        if (BlockType{head.type} == BlockType::chunk) index.chunks.push_back(block);
        index.cut_short = BlockType{head.type} != BlockType::end;
        if (!index.cut_short && end != file.size())
            return fail("the demo is damaged: more follows its end at byte {}", end);
        at = end;
    }
    if (index.chunks.empty()) return fail("the demo was cut short before its first moment");
    return index;
}

}  // namespace shrapnel::protocol::demo
