// Who is on the server, people and bots: their ids, and names that can be told apart.
#pragma once

#include <bitset>
#include <map>
#include <set>

#include "engine/result.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

class Roster {
public:
    using Players = std::map<game::ActorId, protocol::PlayerInfo>;

    const Players& players() const { return players_; }
    protocol::PlayerInfo& at(game::ActorId id) { return players_.at(id); }
    const protocol::PlayerInfo& at(game::ActorId id) const { return players_.at(id); }
    bool full() const { return std::ssize(players_) == game::max_players; }

    // The roster must not be full.
    protocol::PlayerInfo& add(Time now, std::string_view name, std::uint8_t color, protocol::PlayerRole role);
    const protocol::PlayerInfo& add_bot(Time now);
    void rename(game::ActorId id, std::string_view name);
    void remove(Time now, game::ActorId id);

    // By id, or else by name as `skeleton` compares them.
    Result<game::ActorId> find(std::string_view id_or_name) const;

private:
    game::ActorId free_id(Time now) const;
    std::string claim_name(std::string_view wish);

    Players players_;
    std::bitset<game::max_players> taken_;
    std::set<std::string> skeletons_;
    std::map<game::ActorId, Time> vacated_;
};

}  // namespace shrapnel::server
