// All that people had when they left during this round, so that they carry on with it if they return. It is
// kept until the round ends, or waiting would be a way to heal.
#pragma once

#include <map>

#include "protocol/messages.hpp"
#include "protocol/world_state.hpp"
#include "server/match/state_fields.hpp"

namespace shrapnel::server {

struct SavedPlayer {
    game::Score score{};
    game::Perks perks{};
    std::optional<game::SuspendedLife> life{};
    game::Stats stats{};

    void serialize(auto& stream) { protocol::world_state::fields(stream, score, perks, life, stats); }
};

class SavedPlayers {
public:
    // For this long after leaving, a player is expected back.
    static constexpr Duration expected_for = 2min;
    // Beyond this many, whoever left first is forgotten.
    static constexpr std::size_t max_saved = 4096;

    bool expects_anybody(Time now) const;

    void save(Time now, const net::Key& key, const SavedPlayer& saved, std::optional<game::Team> team);
    // If something is saved for `key`, gives `player` their team back and returns true. The rest is held here
    // until they have loaded the map and are placed in the world.
    bool restore(const net::Key& key, protocol::PlayerInfo& player);
    // Null if nothing is held for that player.
    const SavedPlayer* held(game::ActorId id) const;
    void release(game::ActorId id) { held_.erase(id); }

    void hold(game::ActorId id, const SavedPlayer& saved) { held_[id] = saved; }

    const std::map<game::ActorId, SavedPlayer>& all_held() const { return held_; }
    // Calls `visit(saved)` for each player who is away, and for each who is held.
    void each(const auto& visit) const {
        for (const auto& [key, away] : away_) visit(away.saved);
        for (const auto& [id, saved] : held_) visit(saved);
    }

    // Calls `visit(key, saved)` for each player who is away.
    void each_away(const auto& visit) const {
        for (const auto& [key, away] : away_) visit(key, away.saved);
    }

    void change_clock(Duration ahead) {
        for (auto& [key, away] : away_) move_to_clock(away.expected_until, ahead);
    }

    void serialize(auto& stream) {
        using protocol::world_state::fields;
        map_field(stream, away_, max_saved, [&](net::Key& key, Away& away) {
            fields(stream, key, away.team);
            away.saved.serialize(stream);
            time_field(stream, away.expected_until);
        });
        map_field(stream, held_, game::max_players, [&](game::ActorId& id, SavedPlayer& saved) {
            fields(stream, id);
            saved.serialize(stream);
        });
    }

private:
    struct Away {
        SavedPlayer saved;
        std::optional<game::Team> team;
        Time expected_until;
    };

    std::multimap<net::Key, Away> away_;
    std::map<game::ActorId, SavedPlayer> held_;
};

}  // namespace shrapnel::server
