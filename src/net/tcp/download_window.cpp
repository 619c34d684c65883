#include "net/tcp/download_window.hpp"

#include <algorithm>

namespace shrapnel::net {

std::size_t DownloadWindow::allowance(std::size_t in_flight, Duration round_trip, std::size_t downloads) {
    const std::size_t least = std::max(min_bytes / downloads, min_bytes_each);
    shortest_ = std::min(shortest_, round_trip);
    if (sent_ >= adjust_at_ + in_flight) {
        adjust(round_trip);
        adjust_at_ = sent_ - in_flight + window_;
    }
    window_ = std::clamp(window_, least, max_bytes);
    return window_ - std::min(window_, in_flight);
}

void DownloadWindow::adjust(Duration round_trip) {
    starting_ = starting_ && round_trip - shortest_ < allowed_queue_delay / 2;
    // With a queue, the round trip grows in proportion to the window.
    const double to_allowed_delay =
        seconds_in(shortest_ + allowed_queue_delay) / seconds_in(std::max<Duration>(round_trip, 1ms));
    const double factor = starting_ ? 2 : std::clamp(to_allowed_delay, 0.5, 1.25);
    window_ = static_cast<std::size_t>(static_cast<double>(window_) * factor);
}

}  // namespace shrapnel::net
