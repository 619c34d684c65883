// The times of a server's frames, and what the `perf` command makes of them.
#pragma once

#include <string>
#include <vector>

#include "engine/measure/frame_timer.hpp"
#include "server/queries/server_status.hpp"

namespace shrapnel::server {

class Perf {
public:
    static constexpr std::size_t frames_kept = 1200;

    Perf() { recent_.reserve(frames_kept); }

    void add(const FrameTimes& times, bool late);
    // Starts the figures afresh. Totals are then given relative to `counters`.
    void reset(const Counters& counters);

    const FrameHistograms& histograms() const { return histograms_; }
    std::uint64_t frames_late() const { return late_; }

    std::vector<std::string> lines(const ServerStatus& status) const;
    // The JSON is on one line.
    std::string json(const ServerStatus& status) const;
    // The last minute in the Trace Event format, which Perfetto opens. The phases take turns many times in a
    // frame, so each is drawn as one slice as long as their sum.
    std::string trace() const;

private:
    FrameHistograms histograms_;
    std::uint64_t late_ = 0;
    Counters at_reset_;
    std::vector<FrameTimes> recent_;
    std::size_t oldest_ = 0;
};

}  // namespace shrapnel::server
