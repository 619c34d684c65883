// These tests listen to the real mixer, through the SDL driver that writes its output to a file.
// On Windows, that file cannot be read while it is open.
#include <SDL.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <vector>

#include "platform/folders.hpp"
#include "platform/media/audio_device.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::platform {
namespace {

class MixerOutput : public testing::Test {
protected:
    static constexpr std::size_t samples_per_second = 88'200;

    MixerOutput() {
        SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
        SDL_setenv("SDL_DISKAUDIOFILE", recording.string().c_str(), 1);
        SDL_setenv("SDL_DISKAUDIODELAY", "1", 1);
        audio->start();
        audio->set_music_volume(1);
    }
    ~MixerOutput() override {
        audio.reset();
        std::error_code ignored;
        std::filesystem::remove(recording, ignored);
    }

    // The loudest sample in the next half second of output. What was buffered before the call is skipped.
    int peak() const {
        constexpr std::size_t buffered_bytes = 32'768;
        return peak_from(std::filesystem::file_size(recording) + buffered_bytes);
    }

    int peak_from(std::uintmax_t start) const {
        std::vector<std::int16_t> samples(samples_per_second / 2);
        const std::size_t bytes = samples.size() * sizeof(std::int16_t);
        while (std::filesystem::file_size(recording) < start + bytes) SDL_Delay(1);
        std::ifstream file{recording, std::ios::binary};
        file.seekg(static_cast<std::streamoff>(start));
        file.read(reinterpret_cast<char*>(samples.data()), static_cast<std::streamsize>(bytes));
        return std::abs(std::ranges::max(samples, {}, [](int sample) { return std::abs(sample); }));
    }

    std::string assets = assets_folder().value();
    std::filesystem::path recording =
        std::filesystem::temp_directory_path() / fmt::format("shrapnel-mix-{}.raw", std::random_device{}());
    test::MemoryLog log;
    std::unique_ptr<AudioDevice> audio = std::make_unique<AudioDevice>(log);
};

TEST_F(MixerOutput, ASoundIsHeardWithTheMusicOff) {
    audio->set_music_volume(0);
    audio->play({.sound = audio->load_sound(assets + "/sounds/kick.ogg").value()});
    // The mixer runs faster than real time, so the sound may be anywhere in what it has written by now.
    const std::uintmax_t end = std::filesystem::file_size(recording) + samples_per_second;
    int loudest = 0;
    for (std::uintmax_t start = 0; start < end; start += samples_per_second)
        loudest = std::max(loudest, peak_from(start));
    EXPECT_NEAR(loudest, 18'400, 2000) << "the file peaks at -5 dBFS";
}

TEST_F(MixerOutput, EveryTrackIsHeardUntilItIsStopped) {
    for (const auto& file : std::filesystem::directory_iterator{assets + "/music"}) {
        audio->play_music(file.path().string());
        EXPECT_GT(peak(), 1000) << file.path();
    }
    audio->stop_music();
    EXPECT_EQ(peak(), 0);
    EXPECT_TRUE(log.lines.empty());
}

TEST_F(MixerOutput, AMissingTrackIsOneWarningAndSilence) {
    for (int round = 0; round < 2; ++round) {
        audio->play_music(assets + "/music/lobby.ogg");
        audio->play_music(assets + "/music/absent.ogg");
    }
    EXPECT_EQ(peak(), 0);
    EXPECT_EQ(log.lines.size(), 1);
    EXPECT_EQ(log.count("cannot play the music"), 1);
}

TEST_F(MixerOutput, MusicComesBackWithTheDevice) {
    audio->play_music(assets + "/music/arena.ogg");
    SDL_Event unplugged{};
    unplugged.type = SDL_AUDIODEVICEREMOVED;
    SDL_PushEvent(&unplugged);
    audio->update({});
    audio->update(Time{1s});
    ASSERT_EQ(log.count("sound is back"), 1);
    EXPECT_GT(peak(), 1000);
}

}  // namespace
}  // namespace shrapnel::platform
