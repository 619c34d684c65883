// Chooses the successor among the guests who have offered to host.
//
// Who can reach a guest is known only once that guest has been named and the others have tried. So a
// candidate counts as reachable by all until then, and one whom some cannot reach is replaced by one who may
// do better. Among equals, the best line to the host wins.
#pragma once

#include <map>

#include "server/match/match.hpp"
#include "server/migration/quorum.hpp"

namespace shrapnel::server {

class Candidates {
public:
    Candidates(const SessionTable& sessions, const Match& match, const Quorum& quorum)
        : sessions_{sessions}, match_{match}, quorum_{quorum} {}

    static bool offers_to_host(const Session& session);

    // Call once a frame.
    void update(Time now);
    // Null if there is nobody.
    Session* best(Time now) const;
    // Whether another is so much better that it is worth the moment without any successor.
    bool has_better(Time now, const Session& successor) const;

    void note_unreached(net::ConnectionId candidate, int guests);
    // One who has failed as a successor is not named again for a while. The wait doubles each time.
    void note_failure(Time now, net::ConnectionId candidate);

private:
    struct Record {
        Time eligible_from{};
        int unreached = 0;
        int failures = 0;
    };

    std::pair<int, Duration> rank_of(const Session& session) const;

    const SessionTable& sessions_;
    const Match& match_;
    const Quorum& quorum_;
    std::map<net::ConnectionId, Record> records_;  // Of those who offer.
};

}  // namespace shrapnel::server
