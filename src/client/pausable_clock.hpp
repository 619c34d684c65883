// The time of a match, which stands still while the server has paused it. The netcode runs on this, so a
// pause disturbs neither its prediction nor its estimate of the server's clock.
#pragma once

#include <algorithm>
#include <optional>

#include "engine/time.hpp"

namespace shrapnel::client {

class PausableClock {
public:
    void set_paused(Time now, bool paused) {
        if (paused && !paused_since_) paused_since_ = now;
        if (paused || !paused_since_) return;
        behind_ += now - std::min(*paused_since_, now);
        paused_since_.reset();
    }

    bool paused() const { return paused_since_.has_value(); }
    Time at(Time now) const { return paused_since_.value_or(now) - behind_; }

private:
    std::optional<Time> paused_since_;
    Duration behind_{};
};

}  // namespace shrapnel::client
