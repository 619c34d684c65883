// Waits for the moment of a restart, and then sends everybody off with a code that makes them come back.
#pragma once

#include "server/migration/migration.hpp"

namespace shrapnel::server {

class Restarting {
public:
    // `round` is once the results have been shown, or earlier if everybody has left.
    enum class When : std::uint8_t { now, round, empty };

    struct Parts {
        Context& context;
        const SessionTable& sessions;
        const Match& match;
        Chat& chat;
        Migration& migration;
    };

    explicit Restarting(const Parts& parts) : parts_{parts} {}

    // It replaces a restart that is waiting.
    void schedule(When when, const std::string& reason);
    Result<> cancel();
    // Call before each frame, and also while the server sleeps.
    void update();
    // From then on the server must answer nobody. A player who came straight back would begin a handshake
    // that the next server cannot finish, and lose seconds on it.
    bool has_begun() const { return has_begun_; }

private:
    bool is_due(When when) const;

    Parts parts_;
    std::optional<When> when_;
    bool has_begun_ = false;
    std::string ending_;  // Of a sentence about the restart: any reason, and a full stop.
};

}  // namespace shrapnel::server
