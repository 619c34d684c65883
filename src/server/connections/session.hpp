// One person who has joined: their link, their entry in the roster, and their part in the current match.
#pragma once

#include "engine/prefetch.hpp"
#include "server/connections/activity.hpp"
#include "server/netcode.hpp"
#include "server/social/roster_table.hpp"

namespace shrapnel::server {

class Match;

class Session {
public:
    // How much of this session's play is in the statistics already.
    struct Recorded {
        Time until;
        game::Score score;
    };

    // `player` is their entry in the roster, and `score` is what they bring back from an earlier session.
    Session(Time now, net::Connection connection, protocol::PlayerInfo& player, game::Score score);

    game::ActorId id() const { return id_; }
    protocol::PlayerInfo& player() const { return player_; }
    const net::Key& key() const { return connection().peer_key(); }
    Time joined_at() const { return joined_at_; }
    // Per-address limits count this address, so that moving to another one frees no place at the first.
    const net::Address& joined_from() const { return joined_from_; }
    ClientLink& link() { return link_; }
    net::Connection& connection() { return link_.connection(); }
    const net::Connection& connection() const { return link_.connection(); }
    std::int32_t ping_ms() const;
    // A client of protocol 2 must not be sent the messages that came later, such as those of host migration.
    bool knows_protocol_3() const { return connection().protocol() > 2; }
    bool can_migrate() const { return knows_protocol_3(); }

    // These three send on the reliable stream. A notice is a chat line from the server to this player alone,
    // and an answer is text for their console. Both give way to other messages.
    void send(const protocol::ServerMessage& message);
    void send_notice(std::string_view text);
    void send_answer(std::string_view text);

    // Returns false if the datagram is refused.
    bool receive(Worker& worker, const net::Datagram& datagram, Match& match, const FrameClock& clock);
    // A client is in the match from its first input for it, which shows that it has loaded the map.
    bool in_match() const { return replicator_ != nullptr; }
    // Null unless it is in the match.
    Replicator* replicator() const { return replicator_.get(); }
    // Call before the match is replaced.
    void leave_match();

    // Starts to load into the CPU's cache the fields that a usual frame reads.
    void prefetch() const {
        prefetch_between(view_centre, replicator_);
        link_.prefetch();
    }

    // What other parts of the server keep for each session.
    RosterTable::Cursor roster_cursor;
    Recorded recorded;
    std::uint64_t next_chat_line = 0;
    RateLimit skipped_chat_notices{1, 30s};
    // Unset until the first Profile, which after a change of host only repeats what the last host was told.
    std::optional<std::uint8_t> wanted_color;
    RateLimit ping_update_limit{1, 2s};
    std::int32_t published_ping_ms = 0;
    Time team_changed_at = Time::min();
    protocol::HostOffer host_offer;
    protocol::Pause pause_sent;
    protocol::Permissions permissions_sent;
    std::uint64_t summary_sent = 0;
    RateLimit marks_made_limit{3, 1s};
    RateLimit marks_shown_limit{6, 500ms};
    // Every frame reads the fields from here to `link_`, so they are kept together.
    Point view_centre;
    RateLimit kill_feed_limit{2, 1s};
    Activity activity;

private:
    game::ActorId id_;
    protocol::PlayerInfo& player_;
    std::unique_ptr<Replicator> replicator_;
    ClientLink link_;
    net::Address joined_from_;
    Time joined_at_;
};

}  // namespace shrapnel::server
