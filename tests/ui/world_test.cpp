#include <gmock/gmock.h>

#include <set>

#include "client/snapshot/shots.hpp"
#include "content/map_library.hpp"
#include "content/tuning_file.hpp"
#include "game/view_limits.hpp"
#include "support/memory_files.hpp"
#include "ui/fakes.hpp"
#include "ui/world/sound_player.hpp"
#include "ui/world/world_view.hpp"

namespace shrapnel::ui {
namespace {

using client::Effect;
using client::Relation;
using game::Weapon;
using testing::ElementsAre;

class WorldTest : public testing::Test {
protected:
    WorldTest() {
        scene.own = {.relation = Relation::own, .position = {640, 300}, .health = 1};
        settings.minimap.set("0");
    }

    void show(const client::Effects& effects = {}, float seconds = 0.016F) {
        view.update(seconds, renderer.size(), cursor, scene, effects);
        DrawList draw_list;
        view.draw(draw_list, scene, lobby);
        renderer.draw(draw_list);
    }

    std::vector<Point> places_of(const Strip& strip) const {
        return renderer.places_of(art.of(strip.sheet), strip.cell());
    }

    Settings settings;
    FakeRenderer renderer;
    FakeAudio audio;
    test::MemoryLog log;
    content::MapLibrary library{test::MemoryFiles::assets(), {"assets/maps"}};
    Art art = load_art(renderer, audio, "assets").value();
    WorldView view{art, settings, load_tile_renderer(renderer, library.open("yard").value(), log)};
    client::Scene scene;
    client::LobbyState lobby;
    Vec2f cursor{640, 360};
};

TEST_F(WorldTest, BulletsAreDrawnWhereTheSceneHasThemAndByWhoseTheyAre) {
    scene.bullets = {{{}, 0, Weapon::pistol, Relation::friendly, {700, 300}, {}, 60},
                     {{}, 0, Weapon::pistol, Relation::hostile, {640, 250}, {}, 60},
                     {{}, 0, Weapon::ring, Relation::hostile, {600, 300}, {}, 60},
                     {{}, 0, Weapon::pistol, Relation::hostile, {3000, 300}, {}, 60}};
    show();
    EXPECT_THAT(places_of(sprite::own_bullet), ElementsAre(Point{760, 360}));
    EXPECT_THAT(places_of(sprite::other_bullet), ElementsAre(Point{640, 260}));
    EXPECT_THAT(places_of(sprite::orb), ElementsAre(Point{560, 360}));
}

TEST_F(WorldTest, FriendsAreMarkedByShapeAndAWindUpChangesAnEnemysPose) {
    const game::ActorId gunner{game::first_spawned};
    scene.others = {{game::ActorId{1}, game::Kind::player, Relation::friendly, {700, 300}},
                    {game::ActorId{2}, game::Kind::player, Relation::hostile, {600, 300}},
                    {gunner, game::Kind::gunner, Relation::hostile, {640, 250}}};
    for (client::SceneActor& other : scene.others) other.health = 1;
    show();
    EXPECT_THAT(places_of(sprite::friend_marker), ElementsAre(Point{760, 294}));
    EXPECT_TRUE(places_of(pose::of_enemy(game::Kind::gunner, pose::wind_up)).empty());
    scene.warnings = {{{{{}, gunner}, Weapon::burst}, 0.4F}};
    show();
    EXPECT_EQ(places_of(pose::of_enemy(game::Kind::gunner, pose::wind_up)).size(), 1);
}

TEST_F(WorldTest, AWoundPointsToItsSourceAndCasingsAndScorchesStay) {
    show({{Effect::Type::hurt, {}, {}, Angle{0}},
          {Effect::Type::shot, {}, scene.own.position},
          {Effect::Type::blast, {}, {700, 300}}});
    EXPECT_LT(places_of(sprite::damage_marker).at(0).x, 600);
    for (int second = 0; second < 60; ++second) show({}, 1);
    EXPECT_TRUE(places_of(sprite::damage_marker).empty());
    EXPECT_EQ(places_of(sprite::casing).size(), 1);
    EXPECT_EQ(places_of(sprite::big_scorch).size(), 1);
}

TEST_F(WorldTest, TheCameraLeadsTowardTheCursorAndItsShakeCanBeTurnedOff) {
    settings.shake.set("0");
    cursor = {1200, 360};
    show({}, 5);
    show({{Effect::Type::blast, {}, scene.own.position}, {Effect::Type::shot}});
    EXPECT_EQ(view.camera().shake_offset(), Point{});
    EXPECT_LT(view.camera().to_screen(scene.own.position).x, 540);
}

TEST_F(WorldTest, TheMinimapShowsTheHordeButNoRivals) {
    settings.minimap.set("1");
    const auto marks = [&](game::Kind kind) {
        scene.others = {{.kind = kind, .position = {100, 100}, .health = 1}};
        show();
        return renderer.drawn.quads.size();
    };
    EXPECT_EQ(marks(game::Kind::rusher), marks(game::Kind::player) + 1);
}

TEST_F(WorldTest, ShotsVaryInPitchAndHittingSoundsUnlikeBeingHit) {
    SoundPlayer sounds{art};
    std::set<std::pair<std::string, int>> heard;
    for (int round = 0; round < 60; ++round) {
        sounds.hear({{Effect::Type::shot, {}, scene.own.position, {}, Weapon::smg},
                     {Effect::Type::hit_confirmed},
                     {Effect::Type::hurt}},
                    scene.own);
        sounds.play(audio, 100);
    }
    for (const auto& [name, cue] : audio.played) heard.emplace(name, cue.pitch);
    EXPECT_EQ(heard.size(), 15);
    for (const char* name : {"smg.ogg", "hit.ogg", "hurt.ogg"}) EXPECT_TRUE(heard.contains({name, 1}));
}

TEST_F(WorldTest, CrosshairAndAimLineCanBeSwitchedOff) {
    const auto dots = [&] { return renderer.places_of(TextureId::none, {}).size(); };
    show();
    EXPECT_GT(dots(), 3);
    EXPECT_EQ(places_of(sprite::crosshair).size(), 1);
    settings.aim_line.set("0");
    settings.crosshair.set("0");
    show();
    EXPECT_EQ(dots(), 0);
    EXPECT_TRUE(places_of(sprite::crosshair).empty());
}

TEST_F(WorldTest, ShakingMovesTheViewButNeverTheAim) {
    show();
    const Vec2f aimed_at = view.camera().to_world(cursor);
    show({{Effect::Type::hurt}});
    EXPECT_NE(view.camera().shake_offset(), Point{});
    EXPECT_EQ(view.camera().to_world(cursor), aimed_at);
    EXPECT_THAT(places_of(sprite::crosshair), ElementsAre(Point{640, 360}));
}

TEST_F(WorldTest, OnAnyScreenTheAimIsOnTheCursorAndNothingIsShownBeyondTheAreaOfInterest) {
    for (const Point window : {Point{640, 480},
                               {1024, 768},
                               {1280, 720},
                               {1920, 1080},
                               {2560, 1080},
                               {2560, 1440},
                               {3840, 2160},
                               {5120, 1440},
                               {1080, 1920}}) {
        renderer.window = window;
        for (const Vec2f share : {Vec2f{0.3F, 0.05F}, {0.7F, 0.95F}, {0.5F, 0.5F}}) {
            const Rect shown = Viewport::fit(window).target;
            cursor = Vec2f::of(shown.corner) +
                     Vec2f{share.x * Vec2f::of(shown.size).x, share.y * Vec2f::of(shown.size).y};
            show({}, 5);
            const DrawList& draw_list = renderer.drawn;
            EXPECT_LE(length(Vec2f::of(places_of(sprite::crosshair).at(0)) - cursor),
                      view.camera().viewport().scale().x + 1);
            const Point margin{game::interest_margin, game::interest_margin};
            EXPECT_TRUE(
                protocol::in_interest_box(rounded(scene.own.position), view.camera().corner() - margin));
            EXPECT_TRUE(protocol::in_interest_box(rounded(scene.own.position),
                                                  view.camera().corner() + draw_list.size + margin));
        }
    }
}

TEST_F(WorldTest, WhatAWideScreenShowsBeyondTheMapsEdgeIsDrawn) {
    renderer.window = {2560, 1080};
    scene.own.position = {42, 42};
    show();
    ASSERT_LT(view.camera().corner().x, 0);
    EXPECT_TRUE(std::ranges::any_of(renderer.drawn.quads, [](const Quad& quad) {
        return quad.target.corner.x <= 0 && quad.target.corner.y == 0 && quad.target.size == Point{32, 32};
    }));
}

TEST_F(WorldTest, AnImageThatCannotBeDecodedIsAWarningAndWallsStillShow) {
    content::Level level = *library.open("pit").value();
    level.visuals.images[0].file = "missing.png";
    WorldView plain{art, settings,
                    load_tile_renderer(renderer, std::make_shared<content::Level>(level), log)};
    plain.update_backdrop(0, renderer.size());
    plain.draw_backdrop(renderer.drawn);
    EXPECT_EQ(log.count("missing.png"), 1);
    EXPECT_EQ(std::ranges::count(renderer.drawn.quads, Color::rgb(0x8a7f8f), &Quad::color),
              std::ranges::count(level.map->walls, 1));
}

TEST_F(WorldTest, SmallTilesFillTheirCellsAnimateAndGiveBackTheirTextures) {
    content::MapVisuals visuals{.tile_size = {16, 16}, .images = {{"sheet"}}};
    visuals.tiles = {{0, {{0, 0}, {16, 16}}, {16, 16}, {}, {{0, 100}, {1, 300}}},
                     {0, {{16, 0}, {16, 16}}, {16, 16}}};
    visuals.layers = {{{{1, 0}, {1, 1}}, {content::Cell::of(0)}}};
    const auto map = std::make_shared<game::Map>(game::Map{{2, 1}, {0, 0}, {}});
    const auto tile = [&] {
        return *std::ranges::find_if(renderer.drawn.quads,
                                     [](const Quad& quad) { return quad.texture != TextureId::none; });
    };
    {
        WorldView small{
            art, settings,
            load_tile_renderer(renderer, std::make_shared<content::Level>(content::Level{"", map, visuals}),
                               log)};
        for (const auto& [seconds, left] : {std::pair{0.05F, 0}, {0.1F, 16}, {0.2F, 16}, {0.1F, 0}}) {
            small.update_backdrop(seconds, renderer.size());
            small.draw_backdrop(renderer.drawn);
            EXPECT_EQ(tile().source.corner.x, left);
            EXPECT_EQ(tile().target, (Rect{Point{32, 0} - small.camera().corner(), {32, 32}}));
        }
    }
    EXPECT_EQ(renderer.dropped, std::vector{tile().texture});
}

TEST_F(WorldTest, SoundsComeFromTheirSideAndFadeWithDistance) {
    SoundPlayer sounds{art};
    const auto hear = [&](Vec2f offset, int volume) {
        sounds.hear({{Effect::Type::death, game::ActorId{1}, scene.own.position + offset}}, scene.own);
        sounds.play(audio, volume);
    };
    hear({-100, 0}, 100);
    hear({400, 0}, 100);
    hear({0, 0}, 0);
    hear({0, 2000}, 100);
    ASSERT_EQ(audio.played.size(), 2);
    EXPECT_EQ(audio.played[0].first, "death.ogg");
    EXPECT_LT(audio.played[0].second.pan, 0);
    EXPECT_GT(audio.played[1].second.pan, 0);
    EXPECT_GT(audio.played[0].second.volume, 2 * audio.played[1].second.volume);
}

class CampaignWorld : public WorldTest {
protected:
    CampaignWorld() {
        lobby.match = {
            .phase = client::Phase::playing,
            .tuning = content::load_tuning(test::MemoryFiles::assets(), "assets/tuning.toml").value(),
            .mode = game::ModeId::campaign};
    }

    std::vector<std::string> take_sounds() {
        sounds.play(audio, 100);
        std::vector<std::string> names;
        for (const auto& [name, cue] : std::exchange(audio.played, {})) names.push_back(name);
        return names;
    }

    static constexpr game::ActorId enemy_id{game::first_spawned};
    static constexpr game::ActorId friend_id{1};
    SoundPlayer sounds{art};
};

TEST_F(CampaignWorld, EveryEnemyAttackHasAWarningOnTheFloor) {
    show();
    const std::size_t without = renderer.drawn.quads.size();
    for (const game::EnemyRow& enemy : game::enemy_table) {
        for (const Weapon weapon : enemy.arsenal()) {
            scene.warnings = {{{{{}, enemy_id}, weapon, {640, 300}}, 0.1F}};
            show({}, 0);
            EXPECT_GT(renderer.drawn.quads.size(), without) << row_of(weapon).name;
        }
    }
}

TEST_F(CampaignWorld, TheCameraGoesToAWatchedFriendOnceTheyAreInTheScene) {
    scene.own.health = 0;
    scene.watched = friend_id;
    show();
    EXPECT_EQ(view.camera().to_screen(scene.own.position), (Vec2f{640, 360}));
    scene.others = {{.id = friend_id, .position = {800, 400}, .health = 1}};
    show();
    EXPECT_EQ(view.camera().to_screen({800, 400}), (Vec2f{640, 360}));
    EXPECT_THAT(places_of(pose::downed), ElementsAre(Point{320, 160}));
    scene.watched.reset();
    show();
    EXPECT_EQ(view.camera().to_screen(scene.own.position), (Vec2f{640, 360}));
}

TEST_F(CampaignWorld, TheExitOpensWithTheStageAndAChestWhenItIsTaken) {
    game::Run& run = lobby.progress.run.emplace(game::Run{.stage = game::Run::Stage::clearing});
    scene.others = {{.kind = game::Kind::exit, .position = {700, 300}, .health = 1},
                    {.kind = game::Kind::chest, .position = {600, 300}, .health = 1}};
    show();
    EXPECT_EQ(places_of(sprite::shut_exit).size(), 1);
    EXPECT_EQ(places_of(sprite::shut_chest).size(), 1);
    run.stage = game::Run::Stage::exit_open;
    scene.others[1].health = 0;
    show();
    EXPECT_EQ(places_of(sprite::open_exit).size(), 1);
    EXPECT_EQ(places_of(sprite::open_chest).size(), 1);
}

TEST_F(CampaignWorld, AFlagStandsAboveItsPlaceAndGoesWithItsCarrierAsDrawn) {
    game::Flag& red = lobby.progress.flag_game.emplace().flags[0];
    red.position = {600, 300};
    show();
    EXPECT_THAT(places_of(sprite::flag(game::Team::red)), ElementsAre(Point{560, 336}));
    red.state = game::Flag::State::carried;
    red.carrier = friend_id;
    scene.others = {{.id = friend_id, .position = {700, 300}, .health = 1}};
    show();
    EXPECT_THAT(places_of(sprite::flag(game::Team::red)), ElementsAre(Point{740, 344}));
}

TEST_F(CampaignWorld, AnEnemyThatIsHitFreezesOnlyIfThePlayerHasFrost) {
    scene.others = {{.id = enemy_id, .kind = game::Kind::brute, .position = {700, 300}, .health = 1}};
    show({{Effect::Type::hit_confirmed, enemy_id}});
    EXPECT_TRUE(places_of(sprite::ice).empty());
    scene.perks.levels[index_of(game::Perk::frost)] = 1;
    show({{Effect::Type::hit_confirmed, enemy_id}});
    EXPECT_EQ(places_of(sprite::ice).size(), 1);
    show({}, 3);
    EXPECT_TRUE(places_of(sprite::ice).empty());
}

TEST_F(CampaignWorld, BlinkingAndMendingAreNoticedAndHeard) {
    const client::SceneActor before{.id = enemy_id, .kind = game::Kind::phantom, .health = 0.5F};
    const auto sounds_after = [&](Vec2f step, float health) {
        client::SceneActor after = before;
        after.position = step;
        after.health = health;
        if (const auto type = client::change_between(before, false, after))
            sounds.hear({{.type = *type, .position = scene.own.position, .kind = after.kind}}, scene.own);
        return take_sounds();
    };
    EXPECT_THAT(sounds_after({20, 0}, 0.4F), testing::IsEmpty());
    EXPECT_THAT(sounds_after({80, 0}, 0.5F), ElementsAre("blink.ogg"));
    EXPECT_THAT(sounds_after({}, 0.8F), ElementsAre("mend.ogg"));
}

TEST_F(CampaignWorld, EachStageOfALevelIsHeardOnce) {
    using enum game::Run::Stage;
    const auto sounds_at = [&](game::Run::Stage stage, std::int32_t awaited) {
        lobby.progress.run = {.stage = stage, .awaited = awaited};
        sounds.hear(lobby);
        sounds.hear(lobby);
        return take_sounds();
    };
    EXPECT_THAT(sounds_at(clearing, 0), testing::IsEmpty());
    EXPECT_THAT(sounds_at(exit_open, 2), ElementsAre("exit_open.ogg"));
    EXPECT_THAT(sounds_at(upgrading, 2), ElementsAre("travel.ogg"));
    EXPECT_THAT(sounds_at(upgrading, 1), ElementsAre("upgrade.ogg"));
    EXPECT_THAT(sounds_at(finished, 0), ElementsAre("upgrade.ogg"));
    EXPECT_THAT(sounds_at(clearing, 0), testing::IsEmpty());
}

}  // namespace
}  // namespace shrapnel::ui
