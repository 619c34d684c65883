// Decides which music plays and how loud.
#pragma once

#include <array>
#include <string>
#include <utility>

#include "engine/io/devices.hpp"
#include "engine/time.hpp"
#include "ui/settings.hpp"

namespace shrapnel::ui {

enum class Track : std::uint8_t { none, lobby, arena, scrapyard, hollow, vault, boss };

// Whether the music is there from the start, or a page fetches each track when it is first wanted.
enum class MusicFiles : std::uint8_t { installed, fetched };

class MusicPlayer {
public:
    MusicPlayer(const std::string& /*assets*/, const Settings& /*settings*/, MusicFiles /*files*/) {}

    // Call this in every frame, with the track that suits it.
    void update(Audio auto& /*audio*/, Track /*wanted*/, Time /*now*/) {}
};

}  // namespace shrapnel::ui
