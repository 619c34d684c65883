// Loads Tiled maps from text in memory.
#pragma once

#include <gmock/gmock.h>

#include <fstream>

#include "content/tiled/loader.hpp"
#include "support/memory_files.hpp"
#include "support/sample_maps.hpp"

namespace shrapnel::content {

inline std::string fixture(const std::string& name) {
    std::ifstream stream{SHRAPNEL_TESTS_DIR "/content/maps/" + name};
    return {std::istreambuf_iterator<char>{stream}, {}};
}

inline std::string walls_of(const game::Map& map) {
    std::string rows;
    for (std::size_t cell = 0; cell < map.walls.size(); ++cell) {
        if (cell > 0 && cell % map.size.x == 0) rows += ' ';
        rows += map.walls[cell] != 0 ? '#' : '.';
    }
    return rows;
}

inline constexpr const char* sheet =
    R"(<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="i"/></tileset>)";
inline constexpr const char* floor = R"(<layer><data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1</data></layer>)";

class Tiled : public testing::Test {
protected:
    void SetUp() override { files.files["maps/i"] = test::png_head({72, 72}); }

    Result<LoadedMap> load(const std::string& text) {
        files.files["maps/m.tmx"] = text;
        return load_map(files, "maps/m.tmx");
    }
    Result<LoadedMap> load_4x3(const std::string& inside) {
        return load(R"(<map orientation="orthogonal" width="4" height="3" tilewidth="32" tileheight="32">)" +
                    inside + "</map>");
    }
    LoadedMap with_objects(const std::string& objects, const std::string& layer = "") {
        return load_4x3(fmt::format(R"({}{}<objectgroup name="{}">{}</objectgroup>)", sheet, floor, layer,
                                    objects))
            .value();
    }

    test::MemoryFiles files;
    std::string features = fixture("features.tmx");
};

}  // namespace shrapnel::content
