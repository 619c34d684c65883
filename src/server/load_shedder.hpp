// Decides what a server gives up when its frames take too long, and when it can have it back.
#pragma once

#include <array>

#include "engine/time.hpp"

namespace shrapnel::server {

// Each also gives up what those before it do.
enum class Shedding : std::uint8_t { nothing, far_entities, snapshot_rate, new_joins };
inline constexpr std::array shedding_names{"nothing", "far entities", "snapshot rate", "new joins"};

class LoadShedder {
public:
    Shedding shedding() const { return shedding_; }

    // Call with each frame's work. True if that changed what is shed.
    bool note(Duration work);

private:
    Shedding shedding_ = Shedding::nothing;
    Duration usual_{};
    int frames_since_change_ = 0;
    int calm_frames_ = 0;
    int calm_needed_ = 0;
    bool last_eased_ = false;
};

}  // namespace shrapnel::server
