#include "ui/world/music_choice.hpp"

#include <gmock/gmock.h>

#include "game/campaign/areas.hpp"

namespace shrapnel::ui {
namespace {

class MusicChoice : public testing::Test {
protected:
    game::Run& start_level(std::int32_t level) {
        lobby.match = {.phase = client::Phase::playing, .mode = game::ModeId::campaign};
        game::Run& run =
            lobby.progress.run.emplace(game::Run{.level = level, .stage = game::Run::Stage::clearing});
        if (game::has_boss(level)) run.marks.push_back({.id = boss.id});
        return run;
    }

    Track with(std::vector<client::SceneActor> others) {
        client::Scene scene;
        scene.others = std::move(others);
        playing = track_for(lobby, &scene, playing);
        return playing;
    }

    client::LobbyState lobby;
    client::SceneActor boss{.id = game::ActorId{game::first_spawned},
                            .kind = game::Kind::crusher,
                            .position = {300, 0},
                            .health = 1};
    Track playing = Track::none;
};

TEST_F(MusicChoice, TheLobbyTheArenaAndEachAreaHaveTheirOwnTrack) {
    EXPECT_EQ(track_for(lobby, nullptr), Track::lobby);
    lobby.match = {.phase = client::Phase::room};
    EXPECT_EQ(track_for(lobby, nullptr), Track::lobby);
    lobby.match = {.phase = client::Phase::playing, .mode = game::ModeId::ctf};
    EXPECT_EQ(with({}), Track::arena);
    for (std::int32_t level = 0; level < 2 * game::levels_per_loop; ++level) {
        start_level(level);
        EXPECT_EQ(track_names[game::index_of(with({}))], game::area_of(level).name);
    }
}

TEST_F(MusicChoice, ABossesMusicLastsFromItsWakingToItsDeath) {
    start_level(game::levels_per_area - 1);
    EXPECT_EQ(with({boss}), Track::scrapyard);
    boss.velocity = {1, 0};
    EXPECT_EQ(with({boss}), Track::boss);
    boss.velocity = {};
    EXPECT_EQ(with({boss}), Track::boss);
    EXPECT_EQ(with({}), Track::boss);
    EXPECT_EQ(track_for(lobby, nullptr, playing), Track::boss);
    boss.health = 0;
    EXPECT_EQ(with({boss}), Track::scrapyard);
    EXPECT_EQ(with({}), Track::scrapyard);
}

TEST_F(MusicChoice, ABossThatDiesOutOfSightEndsItsMusicToo) {
    game::Run& run = start_level(game::levels_per_area - 1);
    boss.health = 0.5F;
    EXPECT_EQ(with({boss}), Track::boss);
    run.marks.resize(0);
    EXPECT_EQ(with({}), Track::scrapyard);
}

TEST_F(MusicChoice, TheTrackGoesOnBetweenTwoLevels) {
    start_level(0);
    EXPECT_EQ(with({}), Track::scrapyard);
    lobby.progress = {};
    EXPECT_EQ(with({}), Track::scrapyard);
}

}  // namespace
}  // namespace shrapnel::ui
