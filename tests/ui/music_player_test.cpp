#include "ui/world/music_player.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "ui/fakes.hpp"

namespace shrapnel::ui {
namespace {

class Music : public testing::Test {
protected:
    Music() {
        EXPECT_TRUE(settings.volume.set("100"));
        EXPECT_TRUE(settings.music_volume.set("100"));
    }

    // Runs a frame every 10 ms, and returns the largest change of volume from one to the next.
    float want(MusicPlayer& player, Track track, Duration time = 2s) {
        float largest_step = 0;
        for (const Time end = now + time; now < end; now += 10ms) {
            const float before = audio.music_volume;
            player.update(audio, track, now);
            largest_step = std::max(largest_step, std::abs(audio.music_volume - before));
        }
        return largest_step;
    }

    Settings settings;
    FakeAudio audio;
    MusicPlayer installed{"assets", settings, MusicFiles::installed};
    MusicPlayer in_page{"/assets", settings, MusicFiles::fetched};
    Time now{1h};
};

TEST_F(Music, ATrackStartsOnceAndFadesIn) {
    EXPECT_LT(want(installed, Track::lobby, 10s), 0.03F);
    EXPECT_EQ(audio.music, "lobby.ogg");
    EXPECT_EQ(audio.music_starts, 1);
    EXPECT_FLOAT_EQ(audio.music_volume, 1);
    EXPECT_EQ(installed.missing_file(), "");
}

TEST_F(Music, OneTrackFadesOutBeforeTheNextFadesIn) {
    want(installed, Track::hollow);
    EXPECT_LT(want(installed, Track::boss, MusicPlayer::fade_out_time - 20ms), 0.03F);
    EXPECT_EQ(audio.music, "hollow.ogg");
    EXPECT_LT(audio.music_volume, 0.01F);
    EXPECT_LT(want(installed, Track::boss), 0.03F);
    EXPECT_EQ(audio.music, "boss.ogg");
    EXPECT_FLOAT_EQ(audio.music_volume, 1);
    want(installed, Track::none);
    EXPECT_EQ(audio.music, "");
}

TEST_F(Music, ATrackThatIsWantedAgainDuringItsFadeDoesNotStartOver) {
    want(installed, Track::arena);
    want(installed, Track::lobby, 300ms);
    want(installed, Track::arena);
    EXPECT_EQ(audio.music_starts, 1);
    EXPECT_FLOAT_EQ(audio.music_volume, 1);
}

TEST_F(Music, ASlowFrameDoesNotSkipTheFade) {
    want(installed, Track::lobby);
    installed.update(audio, Track::arena, now + 5s);
    EXPECT_EQ(audio.music, "lobby.ogg");
    EXPECT_GT(audio.music_volume, 0.5F);
}

TEST_F(Music, ItsVolumeIsAShareOfTheGamesAndAppliesAtOnce) {
    want(installed, Track::vault);
    ASSERT_TRUE(settings.volume.set("50"));
    ASSERT_TRUE(settings.music_volume.set("40"));
    want(installed, Track::vault, 10ms);
    EXPECT_FLOAT_EQ(audio.music_volume, 0.2F);
}

TEST_F(Music, EitherVolumeAtZeroStopsItUntilItIsTurnedUp) {
    for (IntVariable* volume : {&settings.volume, &settings.music_volume}) {
        ASSERT_TRUE(volume->set("0"));
        want(installed, Track::scrapyard);
        EXPECT_EQ(audio.music, "");
        ASSERT_TRUE(volume->set("100"));
        want(installed, Track::scrapyard);
        EXPECT_EQ(audio.music, "scrapyard.ogg");
    }
}

TEST_F(Music, InAPageATrackIsAskedForAndFadesInOnceItHasArrived) {
    want(in_page, Track::arena);
    EXPECT_EQ(audio.music_starts, 0);
    EXPECT_EQ(in_page.missing_file(), "/assets/music/arena.ogg");
    in_page.file_arrived("/assets/music/arena.ogg");
    EXPECT_EQ(in_page.missing_file(), "");
    EXPECT_LT(want(in_page, Track::arena), 0.03F);
    EXPECT_EQ(audio.music, "arena.ogg");

    want(in_page, Track::boss);
    EXPECT_EQ(audio.music, "");
    EXPECT_EQ(in_page.missing_file(), "/assets/music/boss.ogg");
}

TEST_F(Music, APageWithTheMusicOffFetchesNone) {
    ASSERT_TRUE(settings.music_volume.set("0"));
    want(in_page, Track::arena);
    EXPECT_EQ(in_page.missing_file(), "");
}

}  // namespace
}  // namespace shrapnel::ui
