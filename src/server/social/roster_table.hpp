// Each player's name, score and ping, as messages that are coded once and are ready to send.
//
// The table counts its changes, and notes the count at which each score and ping last changed. A client's
// Cursor holds the count up to which it has been told, and which names it has. So bringing a client up to
// date sends only what it lacks, and a Cursor has the same size however many play.
#pragma once

#include <bitset>
#include <functional>

#include "net/datagram.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

class RosterTable {
public:
    // Above this many players the server is crowded, and clients are no longer told about everyone.
    static constexpr std::size_t max_uncrowded = 64;
    static constexpr std::size_t leaders_per_team = 12;

    using PlayerSet = std::bitset<game::max_players>;
    // A count of the table's changes.
    using Revision = std::uint64_t;
    using Send = std::function<void(ByteView message)>;

    // What one client has been sent.
    struct Cursor {
        PlayerSet known;
        PlayerSet named;  // Those of the known whose PlayerInfo has not changed since.
        Revision everyone_as_of = 0;
        Revision own_as_of = 0;
        Revision leaders_as_of = 0;
        protocol::PlayerCounts counts;

        // Returns true if the client knew of the player, and so must be told that they have left.
        bool forget(game::ActorId id);
    };

    // Adds the player if they are new.
    void set_info(const protocol::PlayerInfo& player);
    // The player must have been added.
    void set_score(game::ActorId id, game::Score score);
    void set_ping(game::ActorId id, std::int32_t ping);
    void remove(game::ActorId id);
    // The players whose PlayerInfo has changed since the last call. Take them out of each Cursor's `named`.
    PlayerSet take_outdated() { return std::exchange(outdated_, {}); }

    const std::vector<game::ActorId>& players() const { return ids_; }
    bool crowded() const { return ids_.size() > max_uncrowded; }
    // Sorts the players by score. That, the counts and the leaders are needed only while the server is
    // crowded.
    void rank();
    protocol::PlayerCounts counts_for(game::ActorId id) const;

    // Each of these sends the messages that the cursor lacks.
    void send_name(game::ActorId id, Cursor& cursor, const Send& send) const;
    void send_own(game::ActorId id, Cursor& cursor, const Send& send) const;
    void send_leaders(Cursor& cursor, const Send& send) const;
    void send_everyone(Cursor& cursor, const Send& send) const;

private:
    // Every frame reads these for every player, so they are kept apart from the rest.
    struct Numbers {
        game::Score score;
        std::int32_t ping = 0;
        std::int32_t place = 0;  // In their team, from 1.
        // A client assumes that a new player's score and ping are zero, so those are not sent until they
        // change.
        Revision score_changed = 0;
        Revision ping_changed = 0;
    };

    struct Entry {
        protocol::PlayerInfo player;
        Revision leader_since = 0;  // Zero unless they are a leader.
        Bytes info_message;
        Bytes score_message;
        Bytes ping_message;
    };

    Revision revise(Bytes& coded, const protocol::ServerMessage& message);
    void send_player(game::ActorId id, Revision since, Cursor& cursor, const Send& send) const;

    PlayerSet present_;
    PlayerSet outdated_;
    std::vector<Numbers> numbers_;  // Both by player id.
    std::vector<Entry> entries_;
    std::vector<game::ActorId> ids_;
    std::vector<game::ActorId> leaders_;
    // Both are as of the last ranking.
    std::int32_t playing_ = 0;
    std::int32_t watching_ = 0;
    Revision revision_ = 0;
    Revision ranked_as_of_ = 0;
};

}  // namespace shrapnel::server
