// Reads each client's reliable messages, and hands each to the part that it is for.
#pragma once

#include "server/match/team_changes.hpp"
#include "server/match/voting.hpp"
#include "server/migration/migration.hpp"
#include "server/queries/round_answers.hpp"
#include "server/social/pings.hpp"
#include "server/social/remote_admin.hpp"

namespace shrapnel::server {

class MessageRouter {
public:
    struct Parts {
        Context& context;
        SessionTable& sessions;
        Membership& membership;
        const Match& match;
        Chat& chat;
        Voting& voting;
        Statistics& statistics;
        Migration& migration;
        Rounds& rounds;
        Pings& pings;
        TeamChanges& team_changes;
        const Roles& roles;
        const RoundAnswers& round_answers;
    };

    explicit MessageRouter(const Parts& parts) : parts_{parts}, remote_admin_{parts.context, parts.roles} {}

    // Call once a frame. It also removes the clients that have gone, once their last messages are read.
    void update();

private:
    void change_profile(Session& session, const protocol::Profile& profile);
    void say(Session& session, const protocol::Say& line) const;
    bool read_messages(Session& session);

    Parts parts_;
    RemoteAdmin remote_admin_;
};

}  // namespace shrapnel::server
