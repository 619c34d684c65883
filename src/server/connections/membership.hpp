// People joining and leaving. It is the only part that adds a session or removes one.
#pragma once

#include "server/connections/join_policy.hpp"
#include "server/social/chat.hpp"
#include "server/social/statistics.hpp"

namespace shrapnel::server {

class Membership {
public:
    struct Parts {
        Context& context;
        Admission& admission;
        JoinPolicy& policy;
        SessionTable& sessions;
        MapUploads& uploads;
        Match& match;
        Broadcaster& broadcaster;
        RosterReplicator& roster_replicator;
        Chat& chat;
        Statistics& statistics;
    };

    explicit Membership(const Parts& parts) : parts_{parts} {}

    // Decides on the clients that are waiting to join. Call it once a frame.
    void admit_pending();
    // Removes the session if the client has closed it or timed out. Returns true if it did.
    bool remove_if_gone(Session& session);
    // Tells the client why, and removes the session. `how` ends the notice that begins with the player's
    // name.
    void disconnect(Session& session, const net::Close& reason, std::string_view how);
    // Disconnects everyone, with no notices.
    void shut_down(const std::string& reason);

private:
    struct DuplicateSearch {
        bool decided = true;
        Session* dead_session = nullptr;
    };

    bool decide(const JoinRequest& request);
    DuplicateSearch find_dead_duplicate(const JoinRequest& request) const;
    void add(const JoinRequest& request);
    void remove(Session& session, std::string_view how);
    void remove_player(game::ActorId id);

    Parts parts_;
};

}  // namespace shrapnel::server
