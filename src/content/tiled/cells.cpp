#include "content/tiled/cells.hpp"

#include <sodium.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <charconv>

#include "content/limits.hpp"
#include "engine/text.hpp"
#include "game/terrain/map.hpp"

namespace shrapnel::content::tiled {
namespace {

std::size_t count_of(const Chunk& chunk) {
    return static_cast<std::size_t>(chunk.area.size.x) * chunk.area.size.y;
}

[[noreturn]] void refuse_count(const Chunk& chunk, std::size_t found) {
    const Point size = chunk.area.size;
    if (found > count_of(chunk)) chunk.data.refuse("its data has more cells than {} x {}", size.x, size.y);
    chunk.data.refuse("its data has {} cells, not {} x {}", found, size.x, size.y);
}

void add_cell(const Chunk& chunk, std::string_view word, std::vector<Gid>& cells) {
    if (cells.size() == count_of(chunk)) refuse_count(chunk, cells.size() + 1);
    if (word.ends_with(".0")) word.remove_suffix(2);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    // Some exporters write ".0" after each number, or treat the top bit as a sign.
    if (error != std::errc{} || end != word.data() + word.size() || value < INT32_MIN || value > UINT32_MAX) {
        chunk.data.refuse("the cell in column {}, row {} is \"{}\", which is no tile's number",
                          chunk.area.corner.x + std::ssize(cells) % chunk.area.size.x,
                          chunk.area.corner.y + std::ssize(cells) / chunk.area.size.x,
                          clean_line(word.substr(0, 80), 20, 80));
    }
    cells.push_back({static_cast<std::uint32_t>(value)});
}

void read_csv(const Chunk& chunk, std::vector<Gid>& cells) {
    const auto is_gap = [](char letter) { return letter == ',' || (letter > 0 && letter <= ' '); };
    const std::string_view text = chunk.data.node().child_value();
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t start = at;
        while (at < text.size() && !is_gap(text[at])) ++at;
        if (at > start) add_cell(chunk, text.substr(start, at - start), cells);
    }
}

// Decompresses into a buffer one byte larger than expected. That detects oversized data without ever
// allocating for it.
Bytes decompress(const Chunk& chunk, Bytes packed) {
    Bytes plain(4 * count_of(chunk) + 1);
    std::size_t size = 0;
    bool broken = false;
    if (chunk.compression == "zstd") {
        size = ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size());
        if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) size = plain.size();
        broken = ZSTD_isError(size) != 0;
    } else if (chunk.compression == "zlib" || chunk.compression == "gzip") {
        constexpr int either_header = 32;
        z_stream stream{.next_in = packed.data(),
                        .avail_in = static_cast<uInt>(packed.size()),
                        .next_out = plain.data(),
                        .avail_out = static_cast<uInt>(plain.size())};
        broken = inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK ||
                 (inflate(&stream, Z_FINISH) != Z_STREAM_END && stream.avail_out > 0);
        size = stream.total_out;
        inflateEnd(&stream);
    } else {
        chunk.data.refuse("its compression \"{}\" is none of gzip, zlib and zstd",
                          shortened(chunk.compression));
    }
    if (broken) chunk.data.refuse("its {} data is broken", chunk.compression);
    plain.resize(size);
    return plain;
}

void read_base64(const Chunk& chunk, std::vector<Gid>& cells) {
    auto decoded = from_base64(chunk.data.node().child_value());
    if (!decoded) chunk.data.refuse("its data is not valid base64");
    const Bytes bytes =
        chunk.compression.empty() ? std::move(*decoded) : decompress(chunk, std::move(*decoded));
    if (bytes.size() != 4 * count_of(chunk))
        refuse_count(chunk, bytes.size() > 4 * count_of(chunk) ? SIZE_MAX : bytes.size() / 4);
    for (std::size_t at = 0; at < bytes.size(); at += 4)
        cells.push_back(
            {bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16 | std::uint32_t{bytes[at + 3]} << 24});
}

}  // namespace

std::optional<Bytes> from_base64(std::string_view text) {
    Bytes bytes(text.size() * 3 / 4 + 1);
    std::size_t size = 0;
    if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n=", &size, nullptr,
                          sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0)
        return std::nullopt;
    bytes.resize(size);
    return bytes;
}

// In XML the chunks and the encoding are inside <data>. In JSON they are on the layer, and each chunk has its
// own <data>.
std::vector<Chunk> chunks_of(const Element& layer, Point map_size) {
    const Element data = layer.child("data");
    const Element& holder = data.child("chunk") || data.has("encoding") ? data : layer;
    const std::string_view default_encoding = holder.text("encoding");
    const std::string_view compression = holder.text("compression");
    std::vector<Chunk> chunks;
    const auto add = [&](Rect area, const Element& cells) {
        chunks.push_back(
            {area, cells, cells.has("encoding") ? cells.text("encoding") : default_encoding, compression});
    };
    const auto add_chunk = [&](const Element& chunk) {
        add({chunk.point("x", "y", -max_offset, max_offset, Point{}),
             chunk.point("width", "height", 0, game::max_map_tiles, {})},
            chunk.child("data") ? chunk.child("data") : chunk);
    };
    data.each("chunk", add_chunk);
    layer.each("chunk", add_chunk);
    const bool finite = map_size != Point{};
    if (chunks.empty() && data && (finite || !trim(data.node().child_value()).empty())) {
        add({layer.point("x", "y", -game::max_map_tiles, game::max_map_tiles, Point{}),
             layer.point("width", "height", 0, game::max_map_tiles, map_size)},
            data);
    }
    return chunks;
}

std::vector<Gid> read_cells(const Chunk& chunk) {
    std::vector<Gid> cells;
    cells.reserve(count_of(chunk));
    if (chunk.encoding == "csv") {
        read_csv(chunk, cells);
    } else if (chunk.encoding == "base64") {
        read_base64(chunk, cells);
    } else if (chunk.encoding.empty()) {
        chunk.data.each("tile", [&](const Element& tile) {
            add_cell(chunk, tile.has("gid") ? tile.text("gid") : "0", cells);
        });
    } else {
        chunk.data.refuse("its encoding \"{}\" is neither csv nor base64", shortened(chunk.encoding));
    }
    if (cells.size() != count_of(chunk)) refuse_count(chunk, cells.size());
    return cells;
}

}  // namespace shrapnel::content::tiled
