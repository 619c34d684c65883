#include "ui/world/music_player.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace shrapnel::ui {

MusicPlayer::MusicPlayer(const std::string& assets, const Settings& settings, MusicFiles files)
    : folder_{assets + "/music"}, settings_{settings} {
    if (files == MusicFiles::installed) files_.set();
    files_.set(static_cast<std::size_t>(Track::none));
}

std::string MusicPlayer::missing_file() const {
    return has_file(wanted_) ? "" : path_of(wanted_);
}

void MusicPlayer::file_arrived(const std::string& path) {
    for (std::size_t index = 0; index < track_names.size(); ++index) {
        if (path == path_of(static_cast<Track>(index))) files_.set(index);
    }
}

void MusicPlayer::advance(Track wanted, Time now) {
    // A slow frame, such as one that loads a map, must not turn the fade into a cut.
    constexpr Duration longest_step = 100ms;
    const double seconds = seconds_in(std::min<Duration>(now - last_update_.value_or(now), longest_step));
    last_update_ = now;

    wanted_ = *settings_.volume > 0 && *settings_.music_volume > 0 ? wanted : Track::none;
    const Track next = has_file(wanted_) ? wanted_ : Track::none;
    if (next == playing_ && playing_ != Track::none) {
        fade_ = std::min(fade_ + static_cast<float>(seconds / seconds_in(fade_in_time)), 1.0F);
    } else {
        fade_ = std::max(fade_ - static_cast<float>(seconds / seconds_in(fade_out_time)), 0.0F);
        if (fade_ == 0) playing_ = next;
    }
}

// The fade is squared, which the ear takes as an even change.
float MusicPlayer::volume() const {
    return fade_ * fade_ * static_cast<float>(*settings_.volume * *settings_.music_volume) / (100 * 100);
}

std::string MusicPlayer::path_of(Track track) const {
    return fmt::format("{}/{}.ogg", folder_, track_names[static_cast<std::size_t>(track)]);
}

}  // namespace shrapnel::ui
