// Fits a client's snapshots to a slow link, so that whoever it draws can be hit where they are drawn.
//
// Lag compensation rewinds to the true positions in the two snapshots that the shooter's screen blended. If
// a snapshot has to leave a player out, the screen shows them at an older position, and shots at that miss.
// So a slow link does not get partial snapshots. There are two steps:
//
// 1. The server skips up to two frames, until the link's budget has saved up enough for a whole snapshot.
//    Fewer and larger datagrams also spend less on headers.
// 2. If snapshots still overflow, the area of interest narrows to what fits: first the circle of
//    the enemies, and then the number of players.
//
// A crowd on a fast link is a different case, which Priority handles.
#pragma once

#include "server/snapshot/interest.hpp"

namespace shrapnel::server {

class RateAdaptation {
public:
    struct SentSnapshot {
        std::size_t bytes = 0;            // The datagram's size.
        std::size_t space = 0;            // How large it could have been.
        std::size_t max_space = 0;        // How large it could have been after skipping more frames.
        std::int32_t players = 0;         // How many it carried.
        std::int32_t farthest_enemy = 0;  // Its squared distance, or zero if there is none.
        bool left_out_movers = false;
        bool players_hidden = false;  // The player limit kept somebody out of the area of interest.
    };

    // The space that the next snapshot should wait for.
    std::size_t wanted_bytes() const { return wanted_bytes_; }
    std::int32_t player_limit() const { return player_limit_; }
    std::int32_t enemy_radius_squared() const { return enemy_radius_squared_; }
    bool hides_enemies() const { return enemy_radius_squared_ < InterestArea::max_radius_squared; }
    // Call after each snapshot on a slow link.
    void on_sent(const SentSnapshot& snapshot);

private:
    void narrow(const SentSnapshot& snapshot);
    void widen(const SentSnapshot& snapshot);

    std::size_t wanted_bytes_ = 0;
    std::int32_t player_limit_ = Interest::usual_player_limit;
    std::int32_t enemy_radius_squared_ = InterestArea::max_radius_squared;
    int roomy_snapshots_ = 0;  // How many in a row had space for more.
};

}  // namespace shrapnel::server
