#include "engine/measure/frame_timer.hpp"

#include <algorithm>
#include <numeric>

namespace shrapnel::inline engine {

Duration FrameTimes::total() const {
    return std::accumulate(phases.begin(), phases.end(), Duration{});
}

std::size_t FrameTimes::slowest() const {
    return static_cast<std::size_t>(std::ranges::max_element(phases) - phases.begin());
}

void FrameHistograms::add(const FrameTimes& times) {
    whole.add(times.total());
    for (std::size_t phase = 0; phase < phases.size(); ++phase) phases[phase].add(times.phases[phase]);
}

}  // namespace shrapnel::inline engine
