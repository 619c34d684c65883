#include "content/bundle.hpp"
#include "game/field.hpp"

namespace shrapnel::game {
namespace {

// The room on the right cannot be reached.
Rows room_with(const std::string& middle_row) {
    Rows rows(9, "....................#...");
    rows[2] = "..o...x....+........#...";
    rows[4] = middle_row + "#...";
    return rows;
}

std::vector<Point> enter_players(Field& field, int count) {
    const auto teams = field.rules.mode->teams();
    std::vector<Point> places(count);
    for (int index = 0; index < count; ++index)
        places[index] = field.position(field.enter(teams[index % teams.size()]));
    return places;
}

void expect_apart_on_open_ground(const Map& map, std::span<const Point> places) {
    for (const Point place : places) {
        const Point tile = tile_at(Vec2::pixels(place));
        EXPECT_LT(tile.x, 20);
        EXPECT_FALSE(map.solid(tile) ||
                     (map.map_object_at(tile) && is_prop(map.map_objects[*map.map_object_at(tile)].kind)));
        EXPECT_EQ(std::ranges::count_if(
                      places, [&](Point other) { return within(Vec2::pixels(other - place), 20_px); }),
                  1);
    }
}

TEST(Spawning, NobodySharesAPlaceHoweverFewSpawnsTheMapHas) {
    for (const char* row :
         {"S...................", "R...................", "R..................B", "RR................BB"}) {
        for (const ModeId mode : {ModeId::dm, ModeId::tdm, ModeId::coop}) {
            for (std::uint64_t seed = 1; seed <= 10; ++seed) {
                Field field{room_with(row), mode};
                field.world.rng = Rng{seed};
                expect_apart_on_open_ground(*field.rules.map,
                                            enter_players(field, mode == ModeId::coop ? 8 : 16));
            }
        }
    }
}

TEST(Spawning, TheFirstPlayerGetsTheOnlySpawnAndAnEnemyStartsFarFromIt) {
    Field field{room_with("S...................")};
    const auto places = enter_players(field, 2);
    EXPECT_EQ(places[0], tile_centre({0, 4}));
    EXPECT_FALSE(within(Vec2::pixels(places[1] - places[0]), 300_px));
}

TEST(Spawning, ATeamWithOneSpawnKeepsToItsSide) {
    Field field{room_with("R..................B"), ModeId::tdm};
    const auto places = enter_players(field, 8);
    for (std::size_t index = 0; index < places.size(); ++index)
        EXPECT_EQ(places[index].x < 320, index % 2 == 0);
}

TEST(Spawning, ABundleWithOneSpawnPlaysWithMoreAndIsNotChanged) {
    const Map drawn = draw_map(room_with("S..................."));
    const auto level =
        content::read_bundle("", content::make_level("", drawn, {.tile_size = {32, 32}}).value().bundle)
            .value();
    EXPECT_EQ(*level.map, drawn);
    Field field{*level.map, ModeId::dm};
    expect_apart_on_open_ground(drawn, enter_players(field, 8));
}

TEST(Spawning, WithNoRoomLeftAPlayerStillSpawns) {
    Field field{Rows{"S#"}};
    EXPECT_THAT(enter_players(field, 3), testing::Each(tile_centre({0, 0})));
}

}  // namespace
}  // namespace shrapnel::game
