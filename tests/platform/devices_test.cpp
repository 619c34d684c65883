#include <SDL.h>
#include <gtest/gtest.h>

#include "platform/disk.hpp"
#include "platform/media/audio_device.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::platform {
namespace {

void play_a_shot(AudioDevice& audio) {
    const SoundId shot = audio.load_sound(assets_folder().value() + "/sounds/shot.wav").value();
    for (const int pitch : {-2, 0, 1}) audio.play({.sound = shot, .pitch = pitch});
}

TEST(AudioDevice, WithNoDeviceThereIsOneWarningAndPlayGoesOn) {
    SDL_setenv("SDL_AUDIODRIVER", "none-at-all", 1);
    test::MemoryLog log;
    AudioDevice audio{log};
    play_a_shot(audio);
    play_a_shot(audio);
    EXPECT_EQ(log.lines.size(), 1);
    EXPECT_EQ(log.count("no sound device"), 1);
}

TEST(AudioDevice, UnpluggingIsOneWarningAndPlayGoesOn) {
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    test::MemoryLog log;
    AudioDevice audio{log};
    for (int shot = 0; shot < 40; ++shot) play_a_shot(audio);
    EXPECT_TRUE(log.lines.empty());
    for (int count = 0; count < 2; ++count) {
        SDL_Event event{};
        event.type = SDL_AUDIODEVICEREMOVED;
        SDL_PushEvent(&event);
        play_a_shot(audio);
    }
    EXPECT_EQ(log.lines.size(), 1);
    EXPECT_EQ(log.count("sound device is gone"), 1);
}

}  // namespace
}  // namespace shrapnel::platform
