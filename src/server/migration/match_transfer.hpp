// Moves a match between the server's parts and a checkpoint, in both directions.
#pragma once

#include "server/match/rounds.hpp"
#include "server/match/voting.hpp"
#include "server/migration/standby.hpp"

namespace shrapnel::server {

class MatchTransfer {
public:
    struct Parts {
        Context& context;
        Admission& admission;
        const SessionTable& sessions;
        Match& match;
        BanList& bans;
        Mutes& mutes;
        Chat& chat;
        Rounds& rounds;
        Membership& membership;
        Voting& voting;
    };

    static constexpr Duration countdown = 3s;

    explicit MatchTransfer(const Parts& parts) : parts_{parts} {}

    // Unless it hands over, the match is thinned: what a takeover would drop anyway is left out.
    Checkpoint capture(bool hands_over) const;
    // Goes on with the match. Each guest who has a path is back at once, in their own place in the world. The
    // others get their score, team and life when they join. The server must have no sessions.
    void restore(Inheritance inheritance, HolePuncher& puncher);

    bool was_host(const net::Key& player) const { return std::ranges::count(former_hosts_, player) > 0; }

private:
    void restore_rules(Checkpoint& checkpoint);
    void restore_people(Inheritance& inheritance, HolePuncher& puncher);

    Parts parts_;
    std::vector<net::Key> former_hosts_;  // The newest last.
};

}  // namespace shrapnel::server
