#include "server/match/roster.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "server/match/player_names.hpp"

namespace shrapnel::server {

protocol::PlayerInfo& Roster::add(Time now, std::string_view name, std::uint8_t color,
                                  protocol::PlayerRole role) {
    const game::ActorId id = free_id(now);
    freed_at_.erase(id);
    taken_ids_.set(index_of(id));
    queue_.push_back(id);
    players_[id] = {.id = id,
                    .name = claim_name(name),
                    .color = color,
                    .role = role,
                    .ready = role == protocol::PlayerRole::bot};
    return players_[id];
}

const protocol::PlayerInfo& Roster::add_bot(Time now) {
    constexpr std::array names{"Rivet",  "Sprocket", "Cinder", "Gasket",  "Ratchet", "Slag",
                               "Tappet", "Flint",    "Swarf",  "Grommet", "Piston",  "Solder"};
    std::array<int, protocol::colors> users{};
    for (const auto& [id, player] : players_) ++users[player.color];
    const auto color = std::ranges::min_element(users) - users.begin();
    return add(now, names[color % names.size()], static_cast<std::uint8_t>(color), protocol::PlayerRole::bot);
}

void Roster::rename(game::ActorId id, std::string_view name) {
    name_skeletons_.erase(skeleton(at(id).name));
    at(id).name = claim_name(name);
}

void Roster::remove(Time now, game::ActorId id) {
    name_skeletons_.erase(skeleton(at(id).name));
    players_.erase(id);
    taken_ids_.reset(index_of(id));
    freed_at_[id] = now;
    std::erase(queue_, id);
}

void Roster::send_to_back(game::ActorId id) {
    std::erase(queue_, id);
    queue_.push_back(id);
}

Result<game::ActorId> Roster::find(std::string_view id_or_name) const {
    const bool by_id = starts_like_a_target(id_or_name);
    const std::string name = skeleton(id_or_name);
    for (const auto& [id, player] : players_) {
        if (by_id ? std::to_string(game::index_of(id)) == id_or_name : skeleton(player.name) == name)
            return id;
    }
    return fail("nobody has the id or name \"{}\"; status lists them",
                clean_line(id_or_name, protocol::max_name_characters, protocol::max_name_bytes));
}

// Returns the lowest id that has rested for long enough, because low ids take the fewest bits. If players
// come and go so fast that there is none, nobody is refused: the id that has rested longest is used.
game::ActorId Roster::free_id(Time now) const {
    std::pair longest_rested{Time::max(), game::ActorId{}};
    for (int index = 0; index < game::max_players; ++index) {
        if (taken_ids_[index]) continue;
        const auto id = static_cast<game::ActorId>(index);
        const auto freed = freed_at_.find(id);
        if (freed == freed_at_.end() || now - freed->second >= id_reuse_delay) return id;
        longest_rested = std::min(longest_rested, std::pair{freed->second, id});
    }
    return longest_rested.second;
}

// A crowd may hold a thousand namesakes, so the rule for names runs again only when the suffix grows.
std::string Roster::claim_name(std::string_view wanted) {
    std::string stem = allowed_name(wanted, 0);
    std::string suffix;
    for (int number = 2; !name_skeletons_.insert(skeleton(stem + suffix)).second; ++number) {
        const std::size_t old_length = suffix.size();
        suffix = fmt::format(" ({})", number);
        if (suffix.size() != old_length) stem = allowed_name(wanted, suffix.size());
    }
    return stem + suffix;
}

void Roster::rebuild_indexes() {
    taken_ids_.reset();
    name_skeletons_.clear();
    for (const auto& [id, player] : players_) {
        taken_ids_.set(index_of(id));
        name_skeletons_.insert(skeleton(player.name));
    }
}

// A checkpoint comes from another machine, so its queue may not hold each player exactly once.
void Roster::repair_queue() {
    std::vector<game::ActorId> listed = std::exchange(queue_, {});
    for (const auto& [id, player] : players_) listed.push_back(id);
    std::bitset<game::max_players> missing = taken_ids_;
    for (const game::ActorId id : listed) {
        if (missing[index_of(id)]) queue_.push_back(id);
        missing.reset(index_of(id));
    }
}

std::string name_and_id(const protocol::PlayerInfo& player) {
    return fmt::format("{} (player {})", player.name, game::index_of(player.id));
}

}  // namespace shrapnel::server
