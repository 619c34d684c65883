#include "server/match/saved_players.hpp"

#include <algorithm>

namespace shrapnel::server {

bool SavedPlayers::expects_anybody(Time now) const {
    return std::ranges::any_of(away_, [&](const auto& entry) { return now <= entry.second.expected_until; });
}

void SavedPlayers::save(Time now, const net::Key& key, const SavedPlayer& saved,
                        std::optional<game::Team> team) {
    if (away_.size() == max_saved) {
        away_.erase(std::ranges::min_element(away_, {},
                                             [](const auto& entry) { return entry.second.expected_until; }));
    }
    away_.emplace(key, Away{.saved = saved, .team = team, .expected_until = now + expected_for});
}

// Two windows may have left with one key. The one that left last is the one that is coming back.
bool SavedPlayers::restore(const net::Key& key, protocol::PlayerInfo& player) {
    const auto [first, end] = away_.equal_range(key);
    if (first == end) return false;
    const auto latest = std::prev(end);
    player.team = latest->second.team;
    held_[player.id] = latest->second.saved;
    away_.erase(latest);
    return true;
}

const SavedPlayer* SavedPlayers::held(game::ActorId id) const {
    const auto found = held_.find(id);
    return found != held_.end() ? &found->second : nullptr;
}

}  // namespace shrapnel::server
