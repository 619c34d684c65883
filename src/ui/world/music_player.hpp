// Decides which music plays and how loud.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>

#include "engine/io/devices.hpp"
#include "engine/time.hpp"
#include "ui/settings.hpp"

namespace shrapnel::ui {

enum class Track : std::uint8_t { none, lobby, arena, scrapyard, hollow, vault, boss };

// The files in assets/music, without ".ogg", in the order of Track.
inline constexpr std::array<std::string_view, 7> track_names{"",       "lobby", "arena", "scrapyard",
                                                             "hollow", "vault", "boss"};
static_assert(track_names.size() == static_cast<std::size_t>(Track::boss) + 1);

// Whether the music is there from the start, or a page fetches each track when it is first wanted.
enum class MusicFiles : std::uint8_t { installed, fetched };

// One track fades out before the next fades in, since the tracks differ in key and tempo. A track that is
// wanted again before it has faded out comes back without starting over. At a volume of 0, nothing is decoded
// or fetched.
class MusicPlayer {
public:
    static constexpr Duration fade_out_time = 700ms;
    static constexpr Duration fade_in_time = 900ms;

    MusicPlayer(const std::string& assets, const Settings& settings, MusicFiles files);

    // Call this in every frame, with the track that suits it.
    void update(Audio auto& audio, Track wanted, Time now) {
        const Track before = playing_;
        advance(wanted, now);
        audio.set_music_volume(volume());
        if (playing_ == before) return;
        if (playing_ == Track::none) {
            audio.stop_music();
        } else {
            audio.play_music(path_of(playing_));
        }
    }

    // The path of the file that a page should fetch now, or an empty string.
    std::string missing_file() const;
    void file_arrived(const std::string& path);

private:
    void advance(Track wanted, Time now);
    float volume() const;
    std::string path_of(Track track) const;
    bool has_file(Track track) const { return files_[static_cast<std::size_t>(track)]; }

    std::string folder_;
    const Settings& settings_;
    std::bitset<track_names.size()> files_;  // Indexed by Track. Set for those that can be played.
    Track wanted_ = Track::none;
    Track playing_ = Track::none;
    float fade_ = 0;  // From 0, silent, to 1.
    std::optional<Time> last_update_;
};

}  // namespace shrapnel::ui
