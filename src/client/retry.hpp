// Whether to join again, without being asked, after the server has gone away.
#pragma once

#include <optional>
#include <utility>

#include "client/disconnect_reason.hpp"
#include "engine/time.hpp"

namespace shrapnel::client {

// One object lasts from the player's choice to join until the player leaves or is turned away.
class Retry {
public:
    static constexpr Duration give_up_after = 2min;
    static constexpr Duration min_interval = 1s;  // Between two tries.

    // Where nobody watches, any other loss must end the run. A load test also waits for an overloaded server.
    enum class After : std::uint8_t { any_loss, restart_only, restart_or_overload };

    Retry() = default;
    explicit Retry(After after) : after_{after} {}

    // Call whenever the client is on the server. Returns true if that is thanks to a retry.
    bool note_joined() {
        ever_joined_ = true;
        first_turned_away_.reset();
        return std::exchange(loss_, std::nullopt).has_value();
    }

    // Call when a connection has ended. Only a server that has let the player in once is tried again, and
    // only if it has not turned the player away. The one exception is a load test that meets an overloaded
    // server.
    bool should_retry(Time now, const DisconnectReason& reason) {
        using enum DisconnectReason::Kind;
        if (reason.kind == server_busy && after_ == After::restart_or_overload) {
            first_turned_away_ = first_turned_away_.value_or(now);
            return now - *first_turned_away_ < give_up_after;
        }
        const bool went_away =
            reason.kind == timed_out || reason.kind == no_answer || reason.kind == server_stopped;
        const bool is_awaited =
            reason.kind == server_restarting || (went_away && (loss_ || after_ == After::any_loss));
        if (!ever_joined_ || !is_awaited) {
            loss_.reset();
            return false;
        }
        if (!loss_) loss_ = Loss{.time = now, .reason = reason};
        return now - loss_->time < give_up_after;
    }

    struct Loss {
        Time time;
        DisconnectReason reason;
    };
    // Set while retrying, and after giving up.
    const std::optional<Loss>& loss() const { return loss_; }

private:
    After after_ = After::any_loss;
    bool ever_joined_ = false;
    std::optional<Loss> loss_;
    std::optional<Time> first_turned_away_;
};

}  // namespace shrapnel::client
