// What each shape of window shows of the world, and the warnings for what it does not show.
#include "ui/world/camera.hpp"

#include <gmock/gmock.h>

#include "content/map_library.hpp"
#include "content/tuning_file.hpp"
#include "game/view_limits.hpp"
#include "support/memory_files.hpp"
#include "ui/world/threats.hpp"

namespace shrapnel::ui {
namespace {

constexpr std::array<Point, 10> common_windows{{{800, 600},
                                                {1024, 600},
                                                {1280, 720},
                                                {1280, 1024},
                                                {1366, 768},
                                                {1920, 1080},
                                                {2560, 1080},
                                                {3440, 1440},
                                                {3840, 2160},
                                                {5120, 1440}}};

game::Map open_field(Point tiles) {
    return {.size = tiles,
            .walls = std::vector<std::uint8_t>(static_cast<std::size_t>(tiles.x) * tiles.y),
            .spawns = {}};
}

// `aim` is where the cursor is, as a share of the window.
Camera camera_on(Point window, const game::Map& map, Vec2f player, Vec2f aim = {0.5F, 0.5F},
                 bool whole_pitch = false) {
    Camera camera;
    camera.follow(window, map, player, {Vec2f::of(window).x * aim.x, Vec2f::of(window).y * aim.y}, 10,
                  whole_pitch);
    return camera;
}

TEST(Viewport, EveryWindowShowsTheSameAreaWithinATenthAndThoseFrom4By3To21By9HaveNoBars) {
    int least = INT32_MAX;
    int most = 0;
    for (int height = 600; height <= 2160; height += 4) {
        for (int width = 800; width <= 5120; width += 16) {
            const Viewport viewport = Viewport::fit({width, height});
            least = std::min(least, viewport.size.x * viewport.size.y);
            most = std::max(most, viewport.size.x * viewport.size.y);
            ASSERT_NEAR(viewport.scale().x / viewport.scale().y, 1, 0.005) << width << "x" << height;
            if (3 * width < 4 * height || 9 * width > 21 * height) continue;
            ASSERT_GE(viewport.target.size.x, width) << height;
            ASSERT_GE(viewport.target.size.y, height) << width;
        }
    }
    EXPECT_LT(most, least * 1.1);
}

TEST(Viewport, TheCommon16By9SizesAreScaledByAWholeNumber) {
    for (const int scale : {2, 3, 4, 6}) {
        const Viewport viewport = Viewport::fit({640 * scale, 360 * scale});
        EXPECT_EQ(viewport.size, game::standard_view);
        EXPECT_EQ(viewport.scale(), Vec2f::of(Point{scale, scale}));
    }
}

TEST(Camera, In16By9And4By3ItStopsAtTheMapsEdge) {
    const game::Map map = open_field({40, 28});
    for (const Point window : {Point{800, 600}, {1280, 720}, {3840, 2160}}) {
        EXPECT_EQ(camera_on(window, map, {42, 42}, {0, 0}).corner(), Point{});
        const Camera camera = camera_on(window, map, {1238, 854}, {1, 1});
        EXPECT_EQ(camera.corner() + camera.viewport().size, (Point{1280, 896}));
    }
}

// The server's player may be behind the predicted one by the margin, but is never outside the map.
void expect_view_within_interest(const Camera& camera, Point player, Point whole) {
    const Point first = camera.corner();
    const Point last = first + camera.viewport().size;
    for (const auto axis : {&Point::x, &Point::y}) {
        const int reach = game::interest_reach.*axis;
        ASSERT_LE(std::min(last.*axis, whole.*axis),
                  std::max(player.*axis - game::interest_margin, 0) + reach);
        ASSERT_GE(std::max(first.*axis, 0),
                  std::min(player.*axis + game::interest_margin, whole.*axis) - reach);
    }
}

TEST(Camera, WhereverThePlayerIsTheyAreInViewAndTheViewIsInsideTheAreaOfInterest) {
    for (const Point tiles : {Point{20, 11}, {22, 13}, {24, 16}, {40, 28}, {10, 60}}) {
        const game::Map map = open_field(tiles);
        const Point whole{tiles.x * game::tile_pixels, tiles.y * game::tile_pixels};
        for (const Point window : common_windows) {
            for (int step = 0; step < 100; ++step) {
                const Point player{10 + (whole.x - 20) * (step % 10) / 9,
                                   10 + (whole.y - 20) * (step / 10) / 9};
                for (const Vec2f aim : {Vec2f{0, 0.5F}, {1, 0.5F}, {0.5F, 0}, {0.5F, 1}}) {
                    const Camera camera = camera_on(window, map, Vec2f::of(player), aim);
                    ASSERT_TRUE(camera.sees(Vec2f::of(player)));
                    ASSERT_NO_FATAL_FAILURE(expect_view_within_interest(camera, player, whole));
                }
            }
        }
    }
}

TEST(Camera, EveryWindowShowsAllOfThePitAndBothGoalsOfAPitch) {
    content::MapLibrary library{test::MemoryFiles::assets(), {"assets/maps"}};
    for (const auto& [map, is_pitch] : {std::pair{*library.open("pit").value()->map, false},
                                        {*library.open("pitch").value()->map, true},
                                        {open_field({36, 20}), true}}) {
        for (const Point window : common_windows) {
            const Camera camera = camera_on(window, map, {42, 42}, {0, 0}, is_pitch);
            EXPECT_TRUE(camera.sees({0, 0}));
            EXPECT_TRUE(camera.sees(Vec2f::of(map.size) * game::tile_pixels - Vec2f{1, 1})) << window.x;
        }
    }
}

class Threats : public testing::Test {
protected:
    Threats() {
        scene.own = {.kind = game::Kind::player,
                     .relation = client::Relation::own,
                     .position = {1024, 1024},
                     .health = 1};
    }

    std::vector<Threat> found(Point window = {1280, 720}) const {
        return find_threats(scene, map, tuning, camera_on(window, map, scene.own.position));
    }

    // Puts an attacker at `distance` on every side in turn, in every window, while the player aims elsewhere.
    void expect_seen_or_marked(float distance, const std::function<void(Vec2f, Angle)>& place_attacker) {
        for (const Point window : common_windows) {
            for (int side = 0; side < 16; ++side) {
                const Angle outward = Angle::of(side * Angle::turn / 16);
                const Vec2f position = scene.own.position + heading(outward) * distance;
                place_attacker(position, outward + Angle::turn / 2);
                const Camera camera =
                    camera_on(window, map, scene.own.position, Vec2f{0.5F, 0.5F} - heading(outward) * 0.5F);
                ASSERT_EQ(find_threats(scene, map, tuning, camera).size(), camera.sees(position) ? 0 : 1)
                    << "at " << distance << " on side " << side << " of " << window.x << "x" << window.y;
            }
        }
    }

    static client::SceneActor rival(Vec2f position, Angle aim, game::Weapon weapon = game::Weapon::rail) {
        return {.kind = game::Kind::player, .position = position, .aim = aim, .weapon = weapon, .health = 1};
    }

    game::Tuning tuning = content::load_tuning(test::MemoryFiles::assets(), "assets/tuning.toml").value();
    game::Map map = open_field({64, 64});
    client::Scene scene;
};

TEST_F(Threats, APlayerWhoAimsAtYouWithinTheirWeaponsRangeIsSeenOrMarked) {
    for (const game::Weapon weapon : game::carried_weapons) {
        SCOPED_TRACE(row_of(weapon).name);
        const game::WeaponTuning& numbers = tuning.of(weapon);
        const int range = numbers.speed * numbers.flight_ms / 1000 + numbers.reach;
        for (const int distance : {range / 2, range}) {
            expect_seen_or_marked(static_cast<float>(distance), [&](Vec2f position, Angle aim) {
                scene.others = {rival(position, aim, weapon)};
            });
        }
    }
}

TEST_F(Threats, AnEnemyWhoWindsUpAtItsFullRangeIsSeenOrMarked) {
    using enum game::Kind;
    using game::Weapon;
    for (const auto& [enemy, weapon] : {std::pair{rusher, Weapon::bite},
                                        {gunner, Weapon::burst},
                                        {sniper, Weapon::bolt},
                                        {spreader, Weapon::ring},
                                        {exploder, Weapon::bomb},
                                        {boss, Weapon::spiral},
                                        {boss, Weapon::fan}}) {
        SCOPED_TRACE(row_of(weapon).name);
        game::Attack attack;
        attack.weapon = weapon;
        expect_seen_or_marked(static_cast<float>(tuning.of(enemy).range), [&](Vec2f position, Angle aim) {
            attack.origin = rounded(position);
            attack.direction = aim;
            scene.warnings = {{.attack = attack, .seconds_left = 0.3F}};
        });
    }
}

TEST_F(Threats, EveryEnemyOfTheCampaignIsSeenOrMarkedWhenItWindsUp) {
    const game::ActorId id{game::first_spawned};
    for (const game::EnemyRow& enemy : std::span{game::enemy_table}.subspan(game::coop_enemy_kinds)) {
        for (const game::Weapon weapon : enemy.arsenal()) {
            SCOPED_TRACE(row_of(weapon).name);
            const bool lobbed = row_of(weapon).delivery == game::Delivery::lobbed;
            const game::WeaponTuning& numbers = tuning.of(weapon);
            const int reach = lobbed ? INT32_MAX : numbers.speed * numbers.flight_ms / 1000;
            const auto distance = static_cast<float>(std::min(tuning.of(enemy.kind).range, reach));
            expect_seen_or_marked(distance, [&](Vec2f position, Angle aim) {
                scene.others = {{.id = id, .kind = enemy.kind, .position = position, .health = 1}};
                scene.warnings = {
                    {{{{}, id}, weapon, rounded(lobbed ? scene.own.position : position), aim}, 0.3F}};
            });
        }
    }
}

TEST_F(Threats, AHostileBulletIsMarkedOnlyWhileItComesTowardYou) {
    scene.bullets = {{.shot = {},
                      .weapon = game::Weapon::pistol,
                      .position = {1024, 724},
                      .direction = Angle{Angle::turn / 4}}};
    EXPECT_THAT(found(), testing::ElementsAre(testing::Field(&Threat::attacking, true)));
    scene.bullets[0].direction = Angle{0};
    EXPECT_TRUE(found().empty());
}

TEST_F(Threats, NobodyIsGivenAwayWhoHidesLooksAwayIsOutOfRangeOrIsAFriend) {
    const client::SceneActor aiming = rival({1024, 674}, Angle{Angle::turn / 4});
    scene.others = {aiming};
    EXPECT_THAT(found(), testing::ElementsAre(testing::Field(&Threat::attacking, false)));
    scene.others = {aiming, aiming, aiming};
    scene.others[0].aim = Angle{0};
    scene.others[1].weapon = game::Weapon::shotgun;
    scene.others[2].relation = client::Relation::friendly;
    EXPECT_TRUE(found().empty());
    scene.others = {aiming};
    for (const int x : {31, 32}) map.walls[map.cell({x, 26})] = 1;
    EXPECT_TRUE(found().empty());
}

}  // namespace
}  // namespace shrapnel::ui
