// Fits a client's snapshots to a slow link, so that whoever it draws can be hit where they are drawn.
//
// Lag compensation rewinds to the true positions in the two snapshots that the shooter's screen blended. If
// a snapshot has to leave a player out, the screen shows them at an older position, and shots at that miss.
// So a slow link does not get partial snapshots. There are two steps:
//
// 1. The server skips up to two frames, until the link's budget has saved up enough for a whole snapshot.
//    Fewer and larger datagrams also spend less on headers.
// 2. If snapshots still overflow, the area of interest narrows to as many players as fit.
//
// A crowd on a fast link is a different case, which Priority handles.
#pragma once

#include "server/snapshot/interest.hpp"

namespace shrapnel::server {

class RateAdaptation {
public:
    struct SentSnapshot {
        std::size_t bytes = 0;      // The datagram's size.
        std::size_t space = 0;      // How large it could have been.
        std::size_t max_space = 0;  // How large it could have been after skipping more frames.
        std::int32_t players = 0;   // How many it carried.
        bool left_out_movers = false;
        bool players_hidden = false;  // The player limit kept somebody out of the area of interest.
    };

    // The space that the next snapshot should wait for.
    std::size_t wanted_bytes() const { return wanted_bytes_; }
    std::int32_t player_limit() const { return player_limit_; }
    // Call after each snapshot on a slow link.
    void on_sent(const SentSnapshot& snapshot);

private:
    std::size_t wanted_bytes_ = 0;
    std::int32_t player_limit_ = Interest::usual_player_limit;
    int roomy_snapshots_ = 0;  // How many in a row had space for more players.
};

}  // namespace shrapnel::server
