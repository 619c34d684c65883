#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "content/bundle.hpp"
#include "content/tiled_fixture.hpp"
#include "support/replaced.hpp"
#include "support/sample_maps.hpp"

namespace shrapnel::content {
namespace {

using game::Spawn;
using game::Team;
using test::error_of;
using test::replaced;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Tiled, WallsComeFromNamesPropertiesShapesAndObjects) {
    EXPECT_EQ(walls_of(*load(features).value().level.map), ".....# ...#.. .....# #.....");
}

TEST_F(Tiled, ObjectsMatchInAnyLetterCaseAndArePlacedByTheirCentre) {
    const LoadedMap loaded = load(features).value();
    EXPECT_THAT(loaded.level.map->spawns,
                ElementsAre(Spawn{{16, 16}, Team::red}, Spawn{{144, 112}, Team::blue}));
    EXPECT_THAT(loaded.level.map->map_objects,
                ElementsAre(game::MapObject{{1, 0}, game::Kind::weapon, game::Weapon::rail}));
    EXPECT_THAT(loaded.level.warnings, ElementsAre(HasSubstr("only 2 places to spawn")));
    EXPECT_EQ(std::tuple(loaded.counts.tile_layers, loaded.counts.tiles, loaded.counts.flipped_tiles,
                         loaded.counts.objects),
              std::tuple(2, 25, 1, 5));
}

TEST_F(Tiled, VisualsFollowMarginsKeysFlipsAnimationsAndGroups) {
    const MapVisuals visuals = load(features).value().level.visuals;
    EXPECT_EQ(visuals.background, Color::rgb(0x102030));
    EXPECT_EQ(visuals.images.at(0).key, Color::rgb(0xff00ff));
    const Tile& animated = visuals.tiles.at(visuals.layers.at(0).cells.at(7).tile());
    EXPECT_EQ(animated.source, (Rect{{55, 1}, {16, 16}}));
    EXPECT_EQ(visuals.tiles.at(animated.frames.at(1).tile).source, (Rect{{1, 19}, {16, 16}}));
    EXPECT_EQ(visuals.layers.at(0).cells.at(14), Cell::of(0, Cell::horizontal | Cell::diagonal));
    EXPECT_EQ(visuals.layers.at(1).offset, (Point{16, -16}));
    EXPECT_EQ(visuals.layers.at(1).tint, Color::rgb(0xff0000, 64));
    EXPECT_THAT(visuals.layers.at(2).decals,
                ElementsAre(Decal{Cell::of(animated.frames.at(1).tile), {{24, 40}, {32, 16}}, 90}));
}

TEST_F(Tiled, EveryWayToSaveOneMapGivesOneHash) {
    std::string crlf;
    std::string utf16 = "\xff\xfe";
    for (const char letter : features) {
        crlf += letter == '\n' ? "\r\n" : std::string{letter};
        utf16.append({letter, '\0'});
    }
    const std::size_t start = features.find("<tileset");
    const std::string tileset = features.substr(start, features.find("<layer") - start);
    files.files["art/t.tsx"] = replaced(tileset, R"(source="i")", R"(source="..\maps\i")");
    const MapHash hash = load(features).value().level.hash;
    for (const std::string& text :
         {"\xef\xbb\xbf" + crlf, utf16, fixture("features-old.json"),
          "\xef\xbb\xbf\n" + fixture("features-old.json"),
          replaced(features, R"(type="SPAWN")", R"(class="spawn")"),
          replaced(features, "<objectgroup name", "<future><layer/></future><objectgroup novel='1' name"),
          replaced(features, tileset, R"(<tileset firstgid="1" source="../art/./t.tsx"/>)"),
          replaced(features, "1,1,1,1,1,2", "268435457,1,1,1,1,2"),
          replaced(features, "2684354561", "-1610612735"), replaced(features, "1,4,", "1.0,4.0,"),
          replaced(features, "Walls 2", "Walls\u00a02")}) {
        EXPECT_EQ(load(text).map([](const LoadedMap& loaded) { return loaded.level.hash; }),
                  Result<MapHash>{hash})
            << text;
    }
}

TEST_F(Tiled, AnInfiniteMapIsAsLargeAsWhatIsDrawnOnIt) {
    const Level level = load(fixture("infinite.tmx")).value().level;
    EXPECT_EQ(level.map->size, (Point{5, 2}));
    EXPECT_THAT(level.map->spawns, ElementsAre(Spawn{{16, 16}}));
    EXPECT_EQ(level.visuals.layers.at(0).area, (Rect{{}, {5, 2}}));
    EXPECT_EQ(level.visuals.tiles.at(0), (Tile{0, {{16, 0}, {16, 8}}, {8, 4}, {0, -4}}));
    EXPECT_EQ(level.visuals.layers.at(1).decals.at(0).target, (Rect{{24, 12}, {72, 72}}));
}

TEST_F(Tiled, AnInfiniteMapFollowsItsLayersOffsets) {
    const Level level =
        load(replaced(replaced(fixture("infinite.tmx"), R"(name="ground")", R"(offsetx="80000")"),
                      R"(x="-20")", R"(x="79980")"))
            .value()
            .level;
    EXPECT_EQ(level.map->size, (Point{5, 2}));
    EXPECT_THAT(level.map->spawns, ElementsAre(Spawn{{16, 16}}));
    EXPECT_EQ(read_bundle("", level.bundle).value().visuals, level.visuals);
}

TEST_F(Tiled, ALayersNameAppliesOnlyToObjectsWithNoType) {
    const LoadedMap loaded = with_objects(
        R"(<object type="wall" width="32" height="64"/><object type="light" x="40"/><object x="100"/>)",
        "Doors");
    EXPECT_EQ(walls_of(*loaded.level.map), "#... #... ....");
    EXPECT_THAT(loaded.level.map->map_objects, ElementsAre(game::MapObject{{3, 0}, game::Kind::door}));
}

TEST_F(Tiled, AnOutlineOfManyPointsRoundALargeMapIsAWallWithNoGap) {
    std::string points;
    for (int step = 0; step <= 200; ++step)
        points += fmt::format("{},{} ", 8000 * std::cos(step * std::numbers::pi / 100),
                              8000 * std::sin(step * std::numbers::pi / 100));
    const LoadedMap loaded =
        load(fmt::format(
                 R"(<map orientation="orthogonal" width="512" height="512" tilewidth="32" tileheight="32">
        <objectgroup><object type="wall" x="8192" y="8192"><polyline points="{}"/></object>
        <object type="spawn"/><object type="spawn" x="8192" y="8192"/></objectgroup></map>)",
                 points))
            .value();
    EXPECT_THAT(loaded.level.warnings, ElementsAre(HasSubstr("cut off")));
}

TEST_F(Tiled, AHiddenLayerMakesWallsAndIsNotSent) {
    const Level level = load_4x3(sheet + std::string{R"(<group name="COLLISION" visible="0"><layer>
        <data><tile gid="1"/><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile gid="2"/></data>
        </layer></group>)"})
                            .value()
                            .level;
    EXPECT_EQ(walls_of(*level.map), "#... .... ...#");
    EXPECT_TRUE(level.visuals.layers.empty() && level.visuals.images.empty());
}

TEST_F(Tiled, ATallTileBlocksWhereItsShapeIs) {
    const auto walls = [&](const char* gid) {
        return walls_of(
            *load_4x3(fmt::format(R"(<tileset firstgid="1" tilewidth="64" tileheight="64"><image source="i"/>
            <tile id="0"><objectgroup><object x="36" y="2" width="30" height="28"/></objectgroup></tile></tileset>
            <layer><data encoding="csv">0,0,0,0,0,0,0,0,0,{},0,0</data></layer>)",
                                  gid))
                 .value()
                 .level.map);
    };
    EXPECT_EQ(walls("1"), ".... ..#. ....");
    EXPECT_EQ(walls("2147483649"), ".... .#.. ....");
}

TEST_F(Tiled, ShapesOnAWallLayerTakeTheCellsThatTheyCover) {
    const auto walls = [&](const char* object) {
        return walls_of(*with_objects(object, "Obstacles").level.map);
    };
    EXPECT_EQ(walls(R"(<object x="30" y="-3" width="68" height="38"/>)"), ".##. .... ....");
    EXPECT_EQ(walls(R"(<object x="64" y="0" width="96" height="32" rotation="90"/>)"), ".#.. .#.. .#..");
    EXPECT_EQ(walls(R"(<object x="16" y="80"><polyline points="0,0 96,0"/></object>)"), ".... .... ####");
    EXPECT_EQ(walls(R"(<object x="32" y="32" width="64" height="3"/>)"), ".... .##. ....");
    EXPECT_EQ(
        walls(
            R"(<object width="32" height="32"><properties><property name="solid" value="false"/></properties></object>)"),
        ".... .... ....");
}

TEST_F(Tiled, ATemplateInEitherFormatGivesWhatTheObjectLeavesOut) {
    files.files["maps/kit/t.tsj"] = R"({"type": "tileset", "tilewidth": 32, "tileheight": 32, "image": "../i",
        "tiles": [{"id": 1, "type": "Barrel"}]})";
    files.files["maps/kit/a.tx"] =
        R"(<template><tileset firstgid="1" source="t.tsj"/><object gid="2"/></template>)";
    files.files["maps/kit/b.tj"] = R"({"type": "template", "object": {"type": "weapon", "name": "smg"}})";
    EXPECT_THAT(
        with_objects(R"(<object template="kit/a.tx" x="32" y="32"/><object template="kit/b.tj" x="70" y="70"/>
                    <object template="kit/b.tj" name="Blade" x="100" y="70"/>)")
            .level.map->map_objects,
        ElementsAre(game::MapObject{{1, 0}, game::Kind::barrel},
                    game::MapObject{{2, 2}, game::Kind::weapon, game::Weapon::smg},
                    game::MapObject{{3, 2}, game::Kind::weapon, game::Weapon::blade}));
}

TEST_F(Tiled, AnObjectThatCannotBePlacedGetsAWarning) {
    const LoadedMap loaded = with_objects(R"(<object type="wall" x="64" width="32" height="96"/>
        <object id="2" type="spawn" x="70" y="40"/><object id="3" type="spawn" x="100"/><object type="spawn"/>
        <object id="5" type="weapon" name="bite" y="40"/><object id="6" type="ammo" x="-9"/><object id="7" type="goal"/>)");
    EXPECT_THAT(
        loaded.level.warnings,
        ElementsAre(HasSubstr("object 5: the weapon in column 0, row 1 must be named"),
                    HasSubstr("object 6: the ammo in column -1, row 0 is outside"),
                    "maps/m.tmx:2: object 2: the spawn in column 2, row 1 is in a wall; it is left out",
                    HasSubstr("object 7: the goal"),
                    HasSubstr("object 3: the spawn in column 3, row 0 is cut off"),
                    HasSubstr("only 2 places to spawn")));
    EXPECT_EQ(loaded.level.map->spawns.size(), 2);
}

TEST_F(Tiled, SpawnsArePlacedApartInsideTheWallsAndNotOutsideThem) {
    std::string cells;
    for (int cell = 0; cell < 40 * 40; ++cell) {
        const int ring = std::max(std::abs(cell % 40 - 10), std::abs(cell / 40 - 10));
        cells += ring == 6 ? "1," : "0,";
    }
    const LoadedMap loaded =
        load(fmt::format(
                 R"(<map orientation="orthogonal" width="40" height="40" tilewidth="32" tileheight="32">
        {}<layer name="wall"><data encoding="csv">{}</data></layer></map>)",
                 sheet, cells))
            .value();
    EXPECT_TRUE(loaded.spawns_placed);
    ASSERT_GE(loaded.level.map->spawns.size(), 8);
    for (const Spawn& spawn : loaded.level.map->spawns) {
        EXPECT_LT(std::max(std::abs(spawn.position.x / 32 - 10), std::abs(spawn.position.y / 32 - 10)), 5);
        EXPECT_EQ(std::ranges::count(loaded.level.map->spawns, spawn), 1);
    }
}

TEST_F(Tiled, AMapWithNoTilesOrNoOpenGroundLoadsAsUnplayable) {
    EXPECT_EQ(load_4x3("").value().unplayable_reason, "maps/m.tmx: the map has no tiles");
    EXPECT_EQ(load_4x3(sheet + replaced(floor, "<layer", "<layer name='walls'")).value().unplayable_reason,
              "maps/m.tmx: the map has no room to stand");
    EXPECT_EQ(load_4x3(sheet + std::string{floor}).value().unplayable_reason, "");
}

TEST_F(Tiled, AFileThatIsNoImageIsAPlaceholderAndNeverSent) {
    files.files["server.key"] = "shrapnel key 1 and then a secret that is long enough";
    for (const auto& [source, why] :
         {std::pair{"../server.key", "is not a PNG"}, {"gone.png", "maps/gone.png is missing"}}) {
        const Level level =
            load(replaced(features, R"(source="i")", fmt::format(R"(source="{}")", source))).value().level;
        EXPECT_THAT(level.warnings, ElementsAre(HasSubstr(why), HasSubstr("only 2 places to spawn")));
        EXPECT_FALSE(level.visuals.tiles.at(0).image);
        EXPECT_THAT(std::string{text_of(test::fields_of(level.bundle))},
                    testing::Not(testing::ContainsRegex("secret|maps")));
    }
    EXPECT_THAT(error_of(load_4x3(R"(<tileset firstgid="1" source="../server.key"/>)")),
                "server.key: this is not a Tiled tileset: it is neither XML nor JSON");
    EXPECT_THAT(load(replaced(features, "1,4,", "1,99,")).value().level.warnings,
                Contains(HasSubstr("it has no tile 98")));
}

TEST_F(Tiled, AnErrorNamesFileLineAndCause) {
    const std::vector<std::array<std::string, 3>> cases{
        {"orthogonal", "isometric", "maps/m.tmx:2: the map is isometric"},
        {"orthogonal", "staggered", "the map is isometric, staggered"},
        {"orthogonal", "hexagonal", "the map is hexagonal"},
        {"orthogonal", "oblique", "the map is oblique"},
        {R"(width="6")", R"(width="2049")", "width must be from 1 to 2048, not \"2049\""},
        {R"(tilewidth="16")", R"(tilewidth="0")", "tilewidth must be from 1"},
        {"1,4,", "1,x,", R"(m.tmx:25: layer "floor": the cell in column 1, row 1 is "x")"},
        {"1,4,", "1,", "its data has 23 cells, not 6 x 4"},
        {"1,4,", "1,4,4,", "more cells than 6 x 4"},
        {R"(firstgid="1")", R"(firstgid="2")", "the tile 1 in column 0, row 0 is in no tileset"},
        {"eJxj", "eJ!j", R"(layer "Walls 2": its data is not valid base64)"},
        {"eJxj", "eKxj", "its zlib data is broken"},
        {"zlib", "zstd", "its zstd data is broken"},
        {"zlib", "lzma", "compression \"lzma\""},
        {"orthogonal", "ｏｒｔｈｏｇｏｎａｌ", "the map is ｏｒｔｈｏｇｏｎａｌ,"},
        {"zlib", "可逆圧縮の方式です", "compression \"可逆圧縮の方式です\""},
        {"csv", "hex", "encoding \"hex\""},
        {R"(name="sheet")", R"(source="gone.tsx")", "m.tmx:3: the tileset maps/gone.tsx is missing"},
        {R"(name="sheet")", R"(source="m.tmx")", "this is not a Tiled tileset, but a \"map\""},
        {R"(type="SPAWN")", R"(template="gone.tx")", "object 1: the template maps/gone.tx is missing"},
        {R"(x="8")", R"(x="nan")", "object 1: x must be a number"},
        {"6,12", "6", "its points are not pairs"},
        {"</layer>", "</lair>", "m.tmx:31: broken XML"}};
    for (const auto& [old_part, new_part, message] : cases)
        EXPECT_THAT(error_of(load(replaced(features, old_part, new_part))), HasSubstr(message));
    EXPECT_THAT(error_of(load(replaced(fixture("features-old.json"), "\"floor\",", "\"floor\""))),
                HasSubstr("m.tmx:4: broken JSON"));
    EXPECT_THAT(error_of(load(R"({"name": "a package"})")), HasSubstr("not a Tiled map"));
    EXPECT_THAT(error_of(load("")), HasSubstr("it is empty"));
}

TEST_F(Tiled, AFileCutShortAnywhereIsRefused) {
    for (const std::string& whole : {features, fixture("features-old.json")}) {
        for (std::size_t size = 0; size + 2 < whole.size(); size += 7)
            EXPECT_FALSE(load(whole.substr(0, size))) << size;
    }
}

}  // namespace
}  // namespace shrapnel::content
