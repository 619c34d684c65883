#include "server/load_shedder.hpp"

#include <algorithm>
#include <utility>

namespace shrapnel::server {
namespace {

constexpr Duration too_long = 42ms;
constexpr Duration calm = 30ms;
constexpr int frames_to_settle = 20;
constexpr int least_calm_frames = 60;
constexpr int most_calm_frames = 1200;

}  // namespace

// One long stall is not load, so no frame counts for more than two. When taking something back brings the
// overload back, the next try waits twice as long.
bool LoadShedder::note(Duration work) {
    usual_ += (std::min(work, 2 * frame_duration) - usual_) / 8;
    frames_since_change_ = std::min(frames_since_change_ + 1, most_calm_frames);
    calm_frames_ = usual_ < calm ? std::min(calm_frames_ + 1, most_calm_frames) : 0;
    const bool sheds =
        usual_ > too_long && frames_since_change_ >= frames_to_settle && shedding_ < Shedding::new_joins;
    if (!sheds && (shedding_ == Shedding::nothing || calm_frames_ < calm_needed_)) return false;

    const bool relapse = std::exchange(last_eased_, !sheds) && frames_since_change_ < 10 * frames_to_settle;
    if (sheds) calm_needed_ = relapse ? std::min(2 * calm_needed_, most_calm_frames) : least_calm_frames;
    shedding_ = static_cast<Shedding>(static_cast<int>(shedding_) + (sheds ? 1 : -1));
    frames_since_change_ = calm_frames_ = 0;
    return true;
}

}  // namespace shrapnel::server
