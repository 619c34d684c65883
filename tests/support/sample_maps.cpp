#include "support/sample_maps.hpp"

#include <zstd.h>

#include "content/bundle.hpp"
#include "engine/math/rng.hpp"

namespace shrapnel::test {

std::string png_head(Point size, std::size_t noise, std::uint64_t seed) {
    std::string file{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16};
    for (const std::int32_t side : {size.x, size.y}) {
        for (int shift = 24; shift >= 0; shift -= 8) file.push_back(static_cast<char>(side >> shift));
    }
    Rng rng{seed};
    for (std::size_t count = 0; count < noise + 8; ++count) file.push_back(static_cast<char>(rng.next()));
    return file;
}

content::Level sample_level(std::size_t noise, std::uint64_t seed, const std::string& name) {
    using content::Cell;
    game::Map map{{12, 8},
                  std::vector<std::uint8_t>(96),
                  {{{48, 48}, game::Team::red}, {{336, 208}, game::Team::blue}}};
    map.walls[40] = 1;
    map.add({{6, 6}, game::Kind::weapon, game::Weapon::rail});
    map.goals = {{{0, 96}, {32, 160}, game::Team::red}, {{352, 96}, {384, 160}, game::Team::blue}};
    content::MapVisuals visuals{.tile_size = {16, 16},
                                .images = {{png_head({32, 16}, noise, seed), Color::rgb(0xff00ff)}}};
    visuals.tiles = {{0, {{0, 0}, {16, 16}}, {16, 16}, {}, {{0, 100}, {1, 50}}},
                     {std::nullopt, {}, {16, 32}, {2, -3}}};
    visuals.layers = {{{{1, 1}, {2, 1}},
                       {Cell::of(0), Cell::of(1, Cell::diagonal)},
                       {4, 4},
                       Color::rgb(0x808080, 200),
                       {{Cell::of(0, Cell::vertical), {{-5, 9}, {20, 30}}, 45}}}};
    return content::make_level(name, map, visuals).value();
}

Bytes fields_of(ByteView bundle) {
    const ByteView packed = bundle.subspan(8);
    Bytes fields(ZSTD_getFrameContentSize(packed.data(), packed.size()));
    ZSTD_decompress(fields.data(), fields.size(), packed.data(), packed.size());
    return fields;
}

Bytes bundle_around(ByteView fields) {
    Bytes bundle{'S', 'H', 'R', 'P', 'M', 'A', 'P', 1};
    bundle.resize(8 + ZSTD_compressBound(fields.size()));
    bundle.resize(8 + ZSTD_compress(&bundle[8], bundle.size() - 8, fields.data(), fields.size(), 1));
    return bundle;
}

}  // namespace shrapnel::test
