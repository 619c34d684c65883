// Decides when a server in a fleet has been empty for long enough to be shut down.
#pragma once

#include <optional>

#include "engine/time.hpp"

namespace shrapnel::server::agones {

struct VacancyLimits {
    Duration grace{};         // After the last player has left.
    Duration join_timeout{};  // After an allocation, until somebody joins. Zero is for ever.
};

// A server that nobody has joined or allocated waits for ever.
class Vacancy {
public:
    // `joins` changes with each join, which reveals a visit that began and ended between two calls.
    void observe(Time now, bool occupied, std::uint64_t joins) {
        const bool visited = occupied || (joins != joins_ && joins > 0);
        joins_ = joins;
        if (visited) {
            ever_joined_ = true;
            allocated_at_.reset();
            empty_since_.reset();
        }
        if (!occupied && !empty_since_) empty_since_ = now;
        observed_at_ = now;
    }

    // Somebody has been given this server's address, and is on the way.
    void expect_player(Time now) { allocated_at_ = now; }

    bool ever_joined() const { return ever_joined_; }

    // It goes by the last observation, so a server is never shut down while it cannot tell who is there.
    bool is_over(const VacancyLimits& limits) const {
        if (!empty_since_) return false;
        if (allocated_at_)
            return limits.join_timeout > 0s && observed_at_ >= *allocated_at_ + limits.join_timeout;
        return ever_joined_ && observed_at_ >= *empty_since_ + limits.grace;
    }

private:
    std::uint64_t joins_ = 0;
    bool ever_joined_ = false;
    Time observed_at_;
    std::optional<Time> empty_since_;
    std::optional<Time> allocated_at_;  // Set while the player of an allocation has yet to join.
};

}  // namespace shrapnel::server::agones
