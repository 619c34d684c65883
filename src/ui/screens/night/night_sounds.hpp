// Chooses the sounds of announcements, pings and awards. Each is heard once.
#pragma once

#include "client/announcer.hpp"
#include "ui/world/sounds.hpp"

namespace shrapnel::ui {

class NightSounds {
public:
    // Adds the sounds of what has happened since the last call.
    void hear(Time now, const client::LobbyState& lobby, const client::Announcer& announcer,
              std::vector<Sound>& sounds);

private:
    std::uint64_t announcements_heard_ = 0;
    std::uint64_t marks_heard_ = 0;
    std::optional<Time> award_due_;  // Time::max() once it has been heard.
};

}  // namespace shrapnel::ui
