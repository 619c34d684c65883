#include <SDL.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <vector>

#include "platform/folders.hpp"
#include "platform/media/audio_device.hpp"
#include "platform/media/limiter.hpp"
#include "platform/media/mix_bus.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::platform {
namespace {

void play_a_shot(AudioDevice& audio) {
    const SoundId shot = audio.load_sound(assets_folder().value() + "/sounds/shot.ogg").value();
    for (const int pitch : {-2, 0, 1}) audio.play({.sound = shot, .pitch = pitch});
}

void report_device(Uint32 what) {
    SDL_Event event{};
    event.type = what;
    SDL_PushEvent(&event);
}

TEST(AudioDevice, WithNoDeviceThereIsOneWarningAndPlayGoesOn) {
    SDL_setenv("SDL_AUDIODRIVER", "none-at-all", 1);
    test::MemoryLog log;
    AudioDevice audio{log};
    audio.start();
    play_a_shot(audio);
    audio.update(Time{1h});
    play_a_shot(audio);
    EXPECT_EQ(log.lines.size(), 1);
    EXPECT_EQ(log.count("no sound device"), 1);
}

TEST(AudioDevice, UnpluggingIsOneWarningAndPlayGoesOn) {
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    test::MemoryLog log;
    AudioDevice audio{log};
    audio.start();
    for (int shot = 0; shot < 40; ++shot) play_a_shot(audio);
    EXPECT_TRUE(log.lines.empty());
    for (int count = 0; count < 2; ++count) {
        report_device(SDL_AUDIODEVICEREMOVED);
        audio.update({});
        play_a_shot(audio);
    }
    EXPECT_EQ(log.lines.size(), 1);
    EXPECT_EQ(log.count("sound device is gone"), 1);
}

TEST(AudioDevice, SoundStartsWhenTheFirstDeviceIsPluggedIn) {
    SDL_setenv("SDL_AUDIODRIVER", "none-at-all", 1);
    test::MemoryLog log;
    AudioDevice audio{log};
    audio.start();
    ASSERT_TRUE(audio.load_sound(assets_folder().value() + "/sounds/shot.ogg"));
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    report_device(SDL_AUDIODEVICEADDED);
    for (int frame = 0; frame < 2; ++frame) audio.update({});
    EXPECT_EQ(log.count("sound is back"), 1);
    EXPECT_EQ(log.lines.size(), 2) << "the sounds are loaded without a warning";
}

TEST(AudioDevice, ALostDeviceIsLookedForAgainEvenIfNoEventAnnouncesIt) {
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    test::MemoryLog log;
    AudioDevice audio{log};
    audio.start();
    SDL_setenv("SDL_AUDIODRIVER", "none-at-all", 1);
    report_device(SDL_AUDIODEVICEREMOVED);
    Time now;
    for (; now < Time{100s}; now += 1s) audio.update(now);
    EXPECT_EQ(log.lines.size(), 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    for (; now < Time{117s}; now += 1s) audio.update(now);
    EXPECT_EQ(log.count("sound is back"), 1);
    play_a_shot(audio);
}

TEST(AudioDevice, SoundsThatWereNotedBeforeTheStartAreLoadedOneInEachFrame) {
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    test::MemoryLog log;
    AudioDevice audio{log};
    for (const char* path : {"absent.ogg", "missing.ogg"}) ASSERT_TRUE(audio.load_sound(path));
    audio.start();
    for (const int tried : {0, 1, 2, 2}) {
        EXPECT_EQ(log.count("cannot load the sound"), tried);
        audio.update({});
    }
}

TEST(AudioDevice, EverySoundAndTrackDecodesFromStartToEnd) {
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    test::MemoryLog log;
    AudioDevice audio{log};
    audio.start();
    for (const char* folder : {"/sounds", "/music"}) {
        for (const auto& file : std::filesystem::directory_iterator{assets_folder().value() + folder})
            EXPECT_TRUE(audio.load_sound(file.path().string())) << file.path();
    }
    EXPECT_TRUE(log.lines.empty());
}

TEST(MixBus, TheMusicGlidesToItsVolumeAndVoicesAreAddedOnce) {
    MixBus bus;
    std::vector<std::int16_t> block(8192, 16'000);
    bus.mix(block, 0.5F);
    EXPECT_EQ(std::ranges::adjacent_find(block, [](int one, int next) { return next - one > 1; }),
              block.end());
    EXPECT_EQ(block.back(), 8000 / Limiter::headroom);

    bus.add_voice(std::vector<std::int16_t>(2, 30'000));
    bus.add_voice(std::vector<std::int16_t>(4, 10'000));
    for (const int voices : {40'000, 0}) {
        block.assign(4, 16'000);
        bus.mix(block, 0.5F);
        EXPECT_EQ(block.front(), (8000 + voices) / Limiter::headroom);
    }
}

// A second of a stereo tone, as SDL_mixer hands it over. At a `level` of 1 it just fills the 16 bits.
std::vector<std::int16_t> limited_tone(Limiter& limiter, double level) {
    std::vector<std::int16_t> samples;
    for (int frame = 0; frame < 44'100; ++frame)
        samples.insert(
            samples.end(), 2,
            static_cast<std::int16_t>(std::sin(frame * 0.03) * level * INT16_MAX / Limiter::headroom));
    limiter.process(samples);
    return samples;
}

TEST(Limiter, ALoudMixKeepsItsShapeAndAQuietOneItsLevel) {
    Limiter limiter;
    EXPECT_NEAR(std::ranges::max(limited_tone(limiter, 0.5)), INT16_MAX / 2.0, 16);

    const std::vector<std::int16_t> loud = limited_tone(limiter, 6);
    const std::int16_t peak = std::ranges::max(loud);
    EXPECT_GT(peak, 30'000);
    EXPECT_LT(peak, INT16_MAX);
    for (int frame = 1000; frame < 44'100; ++frame)
        ASSERT_NEAR(loud[2 * static_cast<std::size_t>(frame)], std::sin(frame * 0.03) * peak, peak * 0.02)
            << frame;

    EXPECT_NEAR(std::ranges::max(limited_tone(limiter, 0.5)), INT16_MAX / 2.0, 16);
}

}  // namespace
}  // namespace shrapnel::platform
