// Decides which players' names, scores and pings each client is sent.
//
// Up to 64 players, everyone is told about everyone. Beyond that the traffic would grow with the square of
// the number of players. So a client then gets only its own entry, those of the leaders, and the names of the
// players whom it can see or hears from. The host and the observer always get everyone.
#pragma once

#include "server/connections/map_uploads.hpp"
#include "server/social/broadcaster.hpp"
#include "server/social/mutes.hpp"

namespace shrapnel::server {

class RosterReplicator {
public:
    struct Parts {
        const Context& context;
        const SessionTable& sessions;
        const MapUploads& uploads;
        const Match& match;
        const ShownScores& scores;
        const Mutes& mutes;
        Broadcaster& broadcaster;
    };

    explicit RosterReplicator(const Parts& parts) : parts_{parts} {}

    bool crowded() const { return table_.crowded(); }

    // Takes in this frame's changes. Call it after the frame's ticks.
    void update();
    // Takes in one player's name and team at once, ahead of a message that refers to them.
    void update_player(const protocol::PlayerInfo& player);
    // Tells the clients who knew of the player that they have left.
    void remove(game::ActorId id);

    // Call for each client in each frame. Both this and `send_name` change nothing but the session.
    void send_changes(const Worker& worker, Session& session, std::uint64_t frame) const;
    // Sends the player's name, unless the client has it.
    void send_name(Session& session, game::ActorId id) const;
    void send_final_scores();
    void update_observer();
    // Call when the observer has been replaced.
    void restart_observer();

private:
    void update_person(Session& session);
    void outdate_names();
    void send_roster(Session& session, bool refresh) const;
    void send_names_in_view(const Worker& worker, Session& session, bool refresh) const;
    bool gets_everyone(const Session& session) const;

    Parts parts_;
    RosterTable table_;
    RosterTable::Cursor observer_cursor_;
    std::size_t updates_ = 0;
};

}  // namespace shrapnel::server
