// Each player's name, score and ping, as messages that are coded once and are ready to send.
//
// Each of those three has a revision number, and a client's Cursor holds the revisions that it has been sent.
// So bringing a client up to date on a player sends only what it lacks, however long ago it last heard of
// them.
#pragma once

#include "net/datagram.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

class RosterTable {
public:
    // Above this many players the server is crowded, and clients are no longer told about everyone.
    static constexpr std::size_t max_uncrowded = 64;
    static constexpr std::size_t leaders_per_team = 12;

    // An entry's messages, in the order in which they are sent.
    enum Part : std::uint8_t { info_part, score_part, ping_part, part_count };
    // How many of the parts to send.
    enum class Detail : std::uint8_t { name = 1, all = part_count };
    // Each goes from 1 to 255 and then wraps to 1. Zero means that there is nothing, or that nothing was
    // sent.
    using Revisions = std::array<std::uint8_t, part_count>;

    // What one client has been sent.
    struct Cursor {
        std::vector<Revisions> sent;  // By player id.
        std::uint64_t complete_as_of = 0;
        protocol::PlayerCounts counts;

        // Returns true if the client knew of the player, and so must be told that they have left.
        bool forget(game::ActorId id);
    };

    void update(const protocol::PlayerInfo& player);
    void update(const protocol::PlayerInfo& player, game::Score score, std::int32_t ping);
    void remove(game::ActorId id);

    bool crowded() const { return ids_.size() > max_uncrowded; }
    // Sorts the players by score. That and the next two are needed only while the server is crowded.
    void rank();
    const std::vector<game::ActorId>& leaders() const { return leaders_; }
    protocol::PlayerCounts counts_for(game::ActorId id) const;

    // Calls `send(bytes)` with each message about that player that the cursor lacks.
    template <typename Send>
    void send_player(game::ActorId id, Detail detail, Cursor& cursor, const Send& send) const {
        if (index_of(id) >= entries_.size() || !entries_[index_of(id)].present) return;
        if (cursor.sent.size() < entries_.size()) cursor.sent.resize(entries_.size());
        const Entry& entry = entries_[index_of(id)];
        Revisions& sent = cursor.sent[index_of(id)];
        for (std::size_t part = 0; part < game::index_of(detail); ++part) {
            if (sent[part] == entry.revisions[part]) continue;
            sent[part] = entry.revisions[part];
            send(ByteView{entry.messages[part]});
        }
    }

    template <typename Send>
    void send_everyone(Cursor& cursor, const Send& send) const {
        if (cursor.complete_as_of == changes_) return;
        cursor.complete_as_of = changes_;
        for (const game::ActorId id : ids_) send_player(id, Detail::all, cursor, send);
    }

private:
    struct Entry {
        bool present = false;
        Revisions revisions{};
        std::int32_t ping = 0;
        std::int32_t place = 0;  // In their team, from 1.
        game::Score score;
        protocol::PlayerInfo player;
        std::array<Bytes, part_count> messages;
    };

    void revise(Entry& entry, Part part, const protocol::ServerMessage& message);

    std::vector<Entry> entries_;  // By player id.
    std::vector<game::ActorId> ids_;
    std::vector<game::ActorId> leaders_;
    std::int32_t playing_ = 0;
    std::uint64_t changes_ = 0;  // Counts every change, so that a table with none is passed over quickly.
    std::uint64_t ranked_as_of_ = 0;
};

}  // namespace shrapnel::server
