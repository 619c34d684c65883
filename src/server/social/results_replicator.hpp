// Sends what the results screen shows besides the scores: statistics, awards, the tally and the map vote.
//
// A client gets the statistics of the leaders and its own, so the traffic grows only with the number of
// clients. Whoever joins during the results gets the same.
#pragma once

#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {

class ResultsReplicator {
public:
    ResultsReplicator(const Context& context, const SessionTable& sessions, const Match& match,
                      RosterReplicator& roster_replicator)
        : context_{context}, sessions_{sessions}, match_{match}, roster_replicator_{roster_replicator} {}

    // Call once a frame. Outside the results it does nothing.
    void update();

private:
    // The same for all clients.
    struct Summary {
        protocol::MatchId match = 0;
        std::vector<protocol::PlayerStats> leaders{};
        protocol::Awards awards{};
        protocol::Tally tally{};
    };

    Summary summarise() const;
    void send_summary(Session& session, const Summary& summary);
    void send_ballot(Session& session) const;

    const Context& context_;
    const SessionTable& sessions_;
    const Match& match_;
    RosterReplicator& roster_replicator_;
    std::optional<Summary> summary_;
    std::uint64_t summaries_ = 0;
    Ballot ballot_sent_;
    RateLimit ballot_updates_{4, 200ms};
};

}  // namespace shrapnel::server
