#include "content/bundle.hpp"

#include <gmock/gmock.h>

#include "content/limits.hpp"
#include "content/map_library.hpp"
#include "content/visuals/image_header.hpp"
#include "content/visuals/render.hpp"
#include "support/memory_files.hpp"
#include "support/sample_maps.hpp"

namespace shrapnel::content {
namespace {

using test::error_of;
using test::MemoryFiles;
using test::sample_level;
using testing::HasSubstr;

TEST(Bundle, HoldsAllOfALevel) {
    const Level level = sample_level();
    const Level again = read_bundle("other", level.bundle).value();
    EXPECT_EQ(*again.map, *level.map);
    EXPECT_EQ(again.visuals, level.visuals);
    EXPECT_EQ(again.hash, level.hash);
    EXPECT_NE(sample_level(0, 2).hash, level.hash);
}

TEST(Bundle, AnyChangedOrMissingByteIsRefusedOrChangesTheHash) {
    const Level level = sample_level();
    const Bytes fields = test::fields_of(level.bundle);
    for (std::size_t at = 0; at < fields.size(); ++at) {
        EXPECT_FALSE(read_bundle("", test::bundle_around(ByteView{fields}.first(at))));
        for (const std::uint8_t flip : Bytes{1, 0x40, 0x80}) {
            Bytes changed = fields;
            changed[at] ^= flip;
            const auto read = read_bundle("", test::bundle_around(changed));
            if (!read) continue;
            EXPECT_NE(read->hash, level.hash);
            EXPECT_FALSE(render_preview(*read, std::vector<Bitmap>(read->visuals.images.size()), {8, 8})
                             .pixels.empty());
        }
    }
}

TEST(Bundle, AnErrorNamesTheExceededLimitOrNewerFormat) {
    Level level = sample_level();
    Bytes newer = level.bundle;
    newer[7] = 2;
    EXPECT_THAT(error_of(read_bundle("", newer)), HasSubstr("format 2"));
    EXPECT_THAT(error_of(read_bundle("", Bytes(max_bundle_bytes + 1))), HasSubstr("limit of 32 MiB"));
    EXPECT_THAT(error_of(read_bundle("", test::bundle_around(Bytes(max_unpacked_bytes + 1)))),
                HasSubstr("limit of 64 MiB"));
    const auto with_images = [&](const std::vector<Image>& images) {
        level.visuals.images = images;
        return error_of(read_bundle("", make_level("", *level.map, level.visuals).value().bundle));
    };
    EXPECT_THAT(with_images({{test::png_head({16385, 1})}}), HasSubstr("16384 a side"));
    EXPECT_THAT(with_images({3, {test::png_head({4096, 4096})}}), HasSubstr("33554432 pixels"));
    EXPECT_THAT(with_images({{"#!/bin/sh and so on, for a while"}}), HasSubstr("not an image"));
}

TEST(ImageHeader, GivesTheSizeThatADecoderWouldUse) {
    using namespace std::string_literals;
    const std::string rest(32, '\0');
    EXPECT_EQ(image_size("\xff\xd8\xff\xe1\0\4ab\xff\xff\xc2\0\x11\x08\1\0\2\0"s + rest), (Point{512, 256}));
    EXPECT_EQ(image_size("\xff\xd8\xff\xd0\0\4\xff\xc0\xff\xc0\0\x11\x08\1\0\2\0"s + rest), std::nullopt);
    EXPECT_EQ(image_size("GIF89a\1\0\1\0\0\0\0!\xfe\1x\0,\0\0\0\0\xff\xff\3\0"s + rest), (Point{65535, 3}));
    EXPECT_EQ(image_size("BM"s + rest.substr(20) + "(\0\0\0\5\0\0\0\xfe\xff\xff\xff"s + rest), (Point{5, 2}));
}

TEST(MapCache, KeepsTheNewestUnderItsCapAndTouchesNothingElse) {
    MemoryFiles files;
    files.files["cache/notes.txt"] = std::string(1 << 20, 'x');
    files.files["cache/00.bundle.77.tmp"] = "half";
    MapCache cache{files, "cache", 350'000};
    for (std::uint64_t seed = 1; seed <= 5; ++seed) ASSERT_TRUE(cache.keep(sample_level(100'000, seed)));
    for (std::uint64_t seed = 1; seed <= 5; ++seed)
        EXPECT_EQ(cache.find("", sample_level(100'000, seed).hash).has_value(), seed > 2);
    EXPECT_EQ(files.files.size(), 4);
    EXPECT_TRUE(files.exists("cache/notes.txt"));
}

TEST(MapLibrary, FindsAMapByNameForAHostAndByHashForAGuest) {
    MemoryFiles files = MemoryFiles::assets();
    const MapHash shipped = MapLibrary{files, {"assets/maps"}}.open("yard").value()->hash;
    files.files["own/Yard.tmj"] =
        R"({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1}], "layers": [{"type": "tilelayer", "data": [1, 1, 1, 1]}]})";
    files.files["own/void.tmx"] =
        R"(<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8"/>)";
    MapLibrary library{files, {"own", "assets/maps"}};
    EXPECT_EQ(library.open("YARD").value()->map->size, (Point{2, 2}));
    EXPECT_EQ(library.find("yard", shipped)->hash, shipped);
    EXPECT_EQ(library.find("yard", {}), nullptr);
    EXPECT_EQ(library.find("../assets/maps/yard", shipped), nullptr);
    EXPECT_THAT(error_of(library.open("moon")), HasSubstr("pit"));
    EXPECT_EQ(error_of(library.open("void")), "own/void.tmx: the map has no tiles");
}

TEST(MapLibrary, TheGamesOwnMapsHaveNoWarnings) {
    MapLibrary library{MemoryFiles::assets(), {"assets/maps"}};
    for (const std::string& name : library.names())
        EXPECT_THAT(library.open(name).value()->warnings, testing::IsEmpty());
}

}  // namespace
}  // namespace shrapnel::content
