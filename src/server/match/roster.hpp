// Who is on the server, people and bots. It gives each an id, and a name that cannot be mistaken for
// another's.
#pragma once

#include <bitset>
#include <map>
#include <set>
#include <vector>

#include "engine/result.hpp"
#include "protocol/messages.hpp"
#include "server/match/state_fields.hpp"

namespace shrapnel::server {

class Roster {
public:
    using Players = std::map<game::ActorId, protocol::PlayerInfo>;

    // An id that an admin has read in `status` must not mean somebody else by the time they have typed it.
    static constexpr Duration id_reuse_delay = 5min;

    const Players& players() const { return players_; }
    // The reference stays valid until that player is removed.
    protocol::PlayerInfo& at(game::ActorId id) { return players_.at(id); }
    const protocol::PlayerInfo& at(game::ActorId id) const { return players_.at(id); }
    bool full() const { return std::ssize(players_) == game::max_players; }

    // The roster must not be full.
    protocol::PlayerInfo& add(Time now, std::string_view name, std::uint8_t color, protocol::PlayerRole role);
    const protocol::PlayerInfo& add_bot(Time now);
    void rename(game::ActorId id, std::string_view name);
    void remove(Time now, game::ActorId id);

    // Everybody, in the order in which they last joined, got a place or lost one. So the first who plays has
    // played longest, and the first who waits has waited longest.
    const std::vector<game::ActorId>& queue() const { return queue_; }
    void send_to_back(game::ActorId id);

    // A number is only ever an id, and never a name that looks like it. Names that look alike count as equal.
    Result<game::ActorId> find(std::string_view id_or_name) const;

    void change_clock(Duration ahead) {
        for (auto& [id, time] : freed_at_) move_to_clock(time, ahead);
    }

    void serialize(auto& stream) {
        map_field(stream, players_, game::max_players, [&](game::ActorId& id, protocol::PlayerInfo& player) {
            player.serialize(stream);
            stream.store(id, player.id);
        });
        map_field(stream, freed_at_, game::max_players, [&](game::ActorId& id, Time& time) {
            protocol::player_field(stream, id);
            time_field(stream, time);
        });
        stream.list(queue_, game::max_players,
                    [&](game::ActorId& id) { protocol::player_field(stream, id); });
        if constexpr (std::decay_t<decltype(stream)>::fills) {
            rebuild_indexes();
            repair_queue();
        }
    }

private:
    game::ActorId free_id(Time now) const;
    std::string claim_name(std::string_view wanted);
    void rebuild_indexes();
    void repair_queue();

    Players players_;
    std::map<game::ActorId, Time> freed_at_;
    std::vector<game::ActorId> queue_;
    // These two follow from `players_`.
    std::bitset<game::max_players> taken_ids_;
    std::set<std::string> name_skeletons_;
};

// How an answer names a player: "Ann (player 3)".
std::string name_and_id(const protocol::PlayerInfo& player);

}  // namespace shrapnel::server
