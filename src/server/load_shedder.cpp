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

// The load is the elapsed time, but at most twice the server's own work, because shedding cannot win back
// time that others take. So a server with little to do sheds nothing, however late its frames are. Joins are
// refused only for its own work.
void LoadShedder::note_work(const FrameWork& work) {
    // One long stall is not load, so no frame counts for more than two.
    mean_.elapsed += (std::min(work.elapsed, 2 * frame_duration) - mean_.elapsed) / 8;
    mean_.on_cpu += (std::min(work.on_cpu, 2 * frame_duration) - mean_.on_cpu) / 8;
    const Duration own_work = std::min(mean_.elapsed, mean_.on_cpu);
    const Duration load = std::min(mean_.elapsed, 2 * own_work);
    const Shedding most = own_work > overloaded_above ? Shedding::new_joins : Shedding::snapshot_rate;
    const bool is_calm = (shedding_ == Shedding::new_joins ? own_work : load) < calm_below;
    frames_since_change_ = std::min(frames_since_change_ + 1, max_calm_frames);
    calm_frames_ = is_calm ? std::min(calm_frames_ + 1, max_calm_frames) : 0;
    warn_if_starved();

    if (load > overloaded_above && frames_since_change_ >= frames_to_settle && shedding_ < most) {
        shed_more();
    } else if (shedding_ != Shedding::nothing && calm_frames_ >= calm_frames_needed_) {
        shed_less();
    } else {
        return;
    }
    frames_since_change_ = 0;
    calm_frames_ = 0;
}

// It warns once, until frames have been calm again.
void LoadShedder::warn_if_starved() {
    if (mean_.elapsed < calm_below) starved_ = false;
    if (starved_ || mean_.elapsed <= overloaded_above || mean_.on_cpu >= calm_below) return;
    starved_ = true;
    log_->warn(
        "frames take {} ms, of which the server runs for only {} ms; another program or a CPU limit is "
        "keeping it off the CPU",
        milliseconds_in(mean_.elapsed), milliseconds_in(mean_.on_cpu));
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
