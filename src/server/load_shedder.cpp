#include "server/load_shedder.hpp"

#include <algorithm>

namespace shrapnel::server {
namespace {

constexpr Duration overloaded_above = 42ms;
constexpr Duration calm_below = 30ms;
constexpr int frames_to_settle = 20;  // A change is given this long to take effect.
constexpr int min_calm_frames = 60;
constexpr int max_calm_frames = 1200;

}  // namespace

void LoadShedder::note_work(Duration work) {
    // One long stall is not load, so no frame counts for more than two.
    mean_work_ += (std::min(work, 2 * frame_duration) - mean_work_) / 8;
    frames_since_change_ = std::min(frames_since_change_ + 1, max_calm_frames);
    calm_frames_ = mean_work_ < calm_below ? std::min(calm_frames_ + 1, max_calm_frames) : 0;

    if (mean_work_ > overloaded_above && frames_since_change_ >= frames_to_settle &&
        shedding_ < Shedding::new_joins) {
        shed_more();
    } else if (shedding_ != Shedding::nothing && calm_frames_ >= calm_frames_needed_) {
        shed_less();
    } else {
        return;
    }
    frames_since_change_ = 0;
    calm_frames_ = 0;
}

// If shedding less has just brought the overload back, the next try waits twice as long.
void LoadShedder::shed_more() {
    const bool relapse = last_change_shed_less_ && frames_since_change_ < 10 * frames_to_settle;
    calm_frames_needed_ = relapse ? std::min(2 * calm_frames_needed_, max_calm_frames) : min_calm_frames;
    last_change_shed_less_ = false;
    shedding_ = static_cast<Shedding>(static_cast<int>(shedding_) + 1);
    log_->warn("frames take too long; shedding {}", shedding_names[static_cast<std::size_t>(shedding_)]);
}

void LoadShedder::shed_less() {
    log_->info("the load has eased; no longer shedding {}",
               shedding_names[static_cast<std::size_t>(shedding_)]);
    last_change_shed_less_ = true;
    shedding_ = static_cast<Shedding>(static_cast<int>(shedding_) - 1);
}

}  // namespace shrapnel::server
