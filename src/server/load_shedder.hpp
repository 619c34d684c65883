// Decides what a server gives up when its frames take too long, and when it can have that back.
#pragma once

#include <array>

#include "engine/io/log.hpp"
#include "engine/time.hpp"

namespace shrapnel::server {

// Each level also gives up what the levels before it do.
enum class Shedding : std::uint8_t { nothing, far_players, snapshot_rate, new_joins };
// Scripts read these names in the output of `perf`.
inline constexpr std::array shedding_names{"nothing", "far entities", "snapshot rate", "new joins"};

// How long a frame's work took.
struct FrameWork {
    Duration elapsed{};
    // The CPU time of the server's threads since the frame before. If it is less, they were kept off the CPU,
    // as by another program or by a container's quota.
    Duration on_cpu = elapsed;
};

class LoadShedder {
public:
    explicit LoadShedder(Log& log) : log_{&log} {}

    Shedding shedding() const { return shedding_; }
    // Call for each frame.
    void note_work(const FrameWork& work);
    void reset() { *this = LoadShedder{*log_}; }

private:
    void warn_if_starved();
    void shed_more();
    void shed_less();

    Log* log_;
    Shedding shedding_ = Shedding::nothing;
    FrameWork mean_;
    bool starved_ = false;
    int frames_since_change_ = 0;
    int calm_frames_ = 0;
    int calm_frames_needed_ = 0;
    bool last_change_shed_less_ = false;
};

}  // namespace shrapnel::server
