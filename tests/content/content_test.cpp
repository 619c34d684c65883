#include <gmock/gmock.h>

#include "content/library.hpp"
#include "content/tmx.hpp"
#include "content/tuning_file.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::content {
namespace {

using test::error_of;
using test::MemoryFiles;
using testing::HasSubstr;

std::string replaced(std::string text, const std::string& old_part, const std::string& new_part) {
    return text.replace(text.find(old_part), old_part.size(), new_part);
}

constexpr const char* small_map =
    R"(<map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
 <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="4" columns="2"><image source="art/t.png"/></tileset>
 <layer name="Walls"><data encoding="csv">1,0,0,
0,0,4</data></layer>
 <objectgroup><object id="7" class="Spawn" x="40.5" y="3"/><object id="8" type="weapon" name="Rail" x="70" y="3"/></objectgroup>
</map>)";

Result<Level> load(const std::string& text) {
    MemoryFiles files;
    files.files["maps/m.tmx"] = text;
    return load_tmx(files, "maps/m.tmx");
}

TEST(Tmx, ReadsWallsSpawnsAndTiles) {
    const Level level = load(small_map).value();
    EXPECT_EQ(level.name, "m");
    EXPECT_EQ(level.map->walls, (std::vector<std::uint8_t>{1, 0, 0, 0, 0, 1}));
    EXPECT_THAT(level.map->spawns, testing::ElementsAre(game::Spawn{{48, 16}}));
    EXPECT_THAT(level.map->things,
                testing::ElementsAre(game::Thing{{2, 0}, game::Kind::weapon, game::Weapon::rail}));
    EXPECT_EQ(level.tileset_of(4)->image, "maps/art/t.png");
    EXPECT_NE(level.hash, load(replaced(small_map, "0,0,4", "0,4,4")).value().hash);
}

TEST(Tmx, NamesWhatItCannotRead) {
    const std::vector<std::array<std::string, 3>> cases{
        {"orthogonal", "isometric", "must be orthogonal"},
        {"width=\"3\"", "width=\"9999\"", "1 to 2048"},
        {"csv", "base64", "layer \"Walls\": its tile layer format must be CSV"},
        {"0,0,4", "0,0,5", "column 2, row 1"},
        {"0,0,4", "0,4", "5 cells"},
        {"40.5", "4", "spawn 7 is in a wall"},
        {"Rail", "bite", "weapon 8 must be named"},
        {R"("weapon" name="Rail" x="70")", R"("crate" x="40")", "is inside a prop"},
        {"Spawn", "Tree", "no objects of type"},
        {"name=\"t\"", "source=\"gone.tsx\"", "cannot read maps/gone.tsx"},
        {"</layer>", "</lair>", "m.tmx:4: broken XML"}};
    for (const auto& [old_part, new_part, message] : cases) {
        EXPECT_THAT(error_of(load(replaced(small_map, old_part, new_part))), HasSubstr(message));
    }
}

TEST(Library, FindsAMapByNameForAHostAndByHashForAGuest) {
    MemoryFiles files = MemoryFiles::assets();
    files.files["own/yard.tmx"] = small_map;
    const MapHash shipped = load_tmx(files, "assets/maps/yard.tmx").value().hash;
    Library library{files, {"own", "assets/maps"}};
    EXPECT_EQ(library.open("YARD").value()->map->size, (Point{3, 2}));
    EXPECT_EQ(library.find("yard", shipped).value()->hash, shipped);
    EXPECT_THAT(error_of(library.find("yard", {})), HasSubstr("yours of that name is different"));
    EXPECT_THAT(error_of(library.open("moon")), HasSubstr("pit"));
}

class TuningFile : public testing::Test {
protected:
    std::string text = MemoryFiles::assets().files.at("assets/tuning.toml");
};

TEST_F(TuningFile, ReadsAlikeFromNotepad) {
    std::string utf16 = "\xff\xfe";
    for (const char letter : text)
        utf16.append(letter == '\n' ? std::string{"\r\0\n", 3} : std::string{letter}).push_back('\0');
    EXPECT_EQ(parse_tuning(text, "t").value().player.speed, 180);
    EXPECT_EQ(parse_tuning(utf16, "t"), parse_tuning(text, "t"));
}

TEST_F(TuningFile, NamesFileLineAndCause) {
    const auto error = [&](const char* old_part, const char* new_part) {
        return error_of(parse_tuning(replaced(text, old_part, new_part), "t.toml"));
    };
    EXPECT_EQ(error("speed = 180", "speed = 9000"), "t.toml:8: speed must be a whole number from 30 to 600");
    EXPECT_EQ(error("speed = 180", "speed = 180.5"), "t.toml:8: speed must be a whole number from 30 to 600");
    EXPECT_EQ(error("speed = 180", "sped = 180"),
              "t.toml:8: unknown name \"sped\" in [player]; did you mean \"speed\"?");
    EXPECT_EQ(error("speed = 180", ""), "t.toml:5: [player] lacks speed");
    EXPECT_THAT(error("speed = 180", "speed 180"), HasSubstr("t.toml:8: "));
    EXPECT_THAT(error("windup_ms = 400", "windup_ms = 200"), HasSubstr("from 300 to 2000"));
    EXPECT_THAT(error("format = 1", "format = 2"), HasSubstr("has format 2"));
}

}  // namespace
}  // namespace shrapnel::content
