// The scores and teams of people who have left during this round, so that they get them back if they return.
#pragma once

#include <map>

#include "protocol/messages.hpp"
#include "protocol/world_state.hpp"
#include "server/match/state_fields.hpp"

namespace shrapnel::server {

class SavedPlayers {
public:
    static constexpr Duration kept_for = 2min;
    static constexpr std::size_t max_saved = 4096;

    // Whether anybody might still come back.
    bool any_away() const { return !away_.empty(); }

    void save(Time now, const net::Key& key, game::Score score, std::optional<game::Team> team) {
        if (away_.size() < max_saved) away_.emplace(key, SavedPlayer{score, team, now + kept_for});
    }
    void forget_expired(Time now) {
        std::erase_if(away_, [&](const auto& entry) { return now > entry.second.expires; });
    }

    // If something is saved for `key`, gives `player` their team back and returns true. Their score is held
    // here until they have loaded the map and are placed in the world.
    bool restore(const net::Key& key, protocol::PlayerInfo& player) {
        const auto saved = away_.find(key);
        if (saved == away_.end()) return false;
        player.team = saved->second.team;
        held_scores_[player.id] = saved->second.score;
        away_.erase(saved);
        return true;
    }
    std::optional<game::Score> held_score(game::ActorId id) const {
        const auto held = held_scores_.find(id);
        return held != held_scores_.end() ? std::optional{held->second} : std::nullopt;
    }
    void release_score(game::ActorId id) { held_scores_.erase(id); }

    void serialize(auto& stream) {
        using protocol::world_state::fields;
        map_field(stream, away_, max_saved, [&](net::Key& key, SavedPlayer& saved) {
            fields(stream, key, saved.score, saved.team);
            time_field(stream, saved.expires);
        });
        map_field(stream, held_scores_, game::max_players,
                  [&](game::ActorId& id, game::Score& score) { fields(stream, id, score); });
    }

private:
    struct SavedPlayer {
        game::Score score;
        std::optional<game::Team> team;
        Time expires;
    };

    std::multimap<net::Key, SavedPlayer> away_;
    std::map<game::ActorId, game::Score> held_scores_;
};

}  // namespace shrapnel::server
