#include <gmock/gmock.h>

#include "content/library.hpp"
#include "support/memory_files.hpp"
#include "ui/fakes.hpp"
#include "ui/world/soundscape.hpp"
#include "ui/world/world_view.hpp"

namespace shrapnel::ui {
namespace {

using client::Effect;
using testing::ElementsAre;

class WorldTest : public testing::Test {
protected:
    WorldTest() { scene.own = {.position = {640, 300}, .health = 1, .own = true}; }

    void show(const client::Effects& effects = {}, float seconds = 0.016F) {
        view.update(seconds, renderer.size(), cursor, scene, effects);
        Picture picture;
        view.draw(picture, scene, lobby, settings, cursor);
        renderer.draw(picture);
    }

    std::vector<Point> places_of(const Strip& strip) const {
        return renderer.places_of(art.effects, strip.frame());
    }

    FakeRenderer renderer;
    FakeAudio audio;
    test::MemoryLog log;
    content::Library library{test::MemoryFiles::assets(), {"assets/maps"}};
    Art art = load_art(renderer, audio, "assets").value();
    WorldView view{art, load_scenery(renderer, library.open("yard").value(), log)};
    client::Scene scene;
    client::LobbyState lobby;
    Settings settings;
    Vec2f cursor{640, 360};
};

TEST_F(WorldTest, BulletsAreDrawnWhereTheSceneHasThemAndByWhoseTheyAre) {
    scene.bullets = {{{700, 300}, {}, 60, true}, {{640, 250}, {}, 60, false}, {{3000, 300}, {}, 60, false}};
    show();
    EXPECT_THAT(places_of(sprite::own_bullet), ElementsAre(Point{760, 360}));
    EXPECT_THAT(places_of(sprite::other_bullet), ElementsAre(Point{640, 260}));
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

TEST_F(WorldTest, ShakingMovesThePictureButNeverTheAim) {
    show();
    const Vec2f aimed_at = view.camera().to_world(cursor);
    show({{Effect::Kind::hurt}});
    EXPECT_NE(view.camera().jolt(), Point{});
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
            cursor = {share.x * static_cast<float>(window.x), share.y * static_cast<float>(window.y)};
            show({}, 5);
            const Picture& picture = renderer.drawn;
            EXPECT_LE(picture.size.x, protocol::max_view.x);
            EXPECT_LE(picture.size.y, protocol::max_view.y);
            EXPECT_LE(length(Vec2f::of(places_of(sprite::crosshair).at(0)) - cursor), picture.scale);
            const Point margin{protocol::interest_margin, protocol::interest_margin};
            EXPECT_TRUE(protocol::in_interest(rounded(scene.own.position), view.camera().corner() - margin));
            EXPECT_TRUE(protocol::in_interest(rounded(scene.own.position),
                                              view.camera().corner() + picture.size + margin));
        }
    }
}

TEST_F(WorldTest, AMissingTilesetIsAWarningAndPlainWalls) {
    content::Level level = *library.open("pit").value();
    level.tilesets[0].image = "missing.png";
    WorldView plain{art, load_scenery(renderer, std::make_shared<content::Level>(level), log)};
    plain.update_backdrop(0, renderer.size());
    plain.draw_backdrop(renderer.drawn);
    EXPECT_EQ(log.count("missing.png"), 1);
    EXPECT_EQ(renderer.drawn.quads.size(), std::ranges::count(level.map->walls, 1) + 1);
}

TEST_F(WorldTest, SoundsComeFromTheirSideAndFadeWithDistance) {
    Soundscape sounds{art};
    const auto hear = [&](Vec2f offset, int volume) {
        sounds.hear({{Effect::Kind::death, game::ActorId{1}, scene.own.position + offset}}, scene.own);
        sounds.play(audio, volume);
    };
    hear({-100, 0}, 100);
    hear({400, 0}, 100);
    hear({0, 0}, 0);
    hear({0, 2000}, 100);
    ASSERT_EQ(audio.played.size(), 2);
    EXPECT_EQ(audio.played[0].first, "death.wav");
    EXPECT_LT(audio.played[0].second.pan, 0);
    EXPECT_GT(audio.played[1].second.pan, 0);
    EXPECT_GT(audio.played[0].second.volume, 2 * audio.played[1].second.volume);
}

}  // namespace
}  // namespace shrapnel::ui
