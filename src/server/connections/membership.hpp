// People joining and leaving. It is the only part that adds a session or removes one.
#pragma once

#include "server/connections/join_policy.hpp"
#include "server/match/team_changes.hpp"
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
        TeamChanges& team_changes;
    };

    explicit Membership(const Parts& parts) : parts_{parts} {}

    // The Admission's Decide function.
    bool decide(const JoinRequest& request);
    // After a takeover, the roster has people with no session. Call one of these two for each.
    void resume(net::Connection connection, game::ActorId id, std::int32_t rate);
    void remove_absent(const net::Key& key, game::ActorId id);
    // Removes the session if the client has closed it or timed out. Returns true if it did.
    bool remove_if_gone(Session& session);
    // Tells the client why, and removes the session. `how` ends the notice that begins with the player's
    // name.
    void disconnect(Session& session, const net::Close& reason, std::string_view how);
    // Disconnects everyone and removes the bots, with no notices. Those who have not joined yet get
    // `to_pending`.
    void remove_everyone(const std::function<net::Close(const Session&)>& reason_for,
                         const net::Close& to_pending);

private:
    struct DuplicateSearch {
        bool decided = true;
        Session* dead_session = nullptr;
    };

    DuplicateSearch find_dead_duplicate(const JoinRequest& request) const;
    void add(const JoinRequest& request);
    Session& welcome(net::Connection connection, protocol::PlayerInfo& player, std::int32_t rate,
                     const std::optional<net::Key>& proof);
    void remove(Session& session, std::string_view how);
    void remove_player(game::ActorId id);

    Parts parts_;
};

}  // namespace shrapnel::server
