#include "server/match/roster.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::server {

protocol::PlayerInfo& Roster::add(Time now, std::string_view name, std::uint8_t color,
                                  protocol::PlayerRole role) {
    const game::ActorId id = free_id(now);
    freed_at_.erase(id);
    taken_ids_.set(index_of(id));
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
}

Result<game::ActorId> Roster::find(std::string_view id_or_name) const {
    for (const auto& [id, player] : players_) {
        if (std::to_string(game::index_of(id)) == id_or_name) return id;
    }
    for (const auto& [id, player] : players_) {
        if (skeleton(player.name) == skeleton(id_or_name)) return id;
    }
    return fail("nobody has the id or name \"{}\"; status lists them",
                clean_line(id_or_name, protocol::max_name_characters, protocol::max_name_bytes));
}

// Low ids take the fewest bits. An id that was just freed is not used again at once unless there is no other.
// Otherwise clients would interpolate from the player who left to the newcomer, and lag compensation could
// hit the newcomer in their place.
game::ActorId Roster::free_id(Time now) const {
    constexpr Duration reuse_delay = 2s;
    game::ActorId recently_freed{};
    for (int index = 0; index < game::max_players; ++index) {
        if (taken_ids_[index]) continue;
        const auto id = static_cast<game::ActorId>(index);
        const auto freed = freed_at_.find(id);
        if (freed == freed_at_.end() || now - freed->second >= reuse_delay) return id;
        recently_freed = id;
    }
    return recently_freed;
}

std::string Roster::claim_name(std::string_view wanted) {
    std::string base = clean_line(wanted, protocol::max_name_characters, protocol::max_name_bytes);
    if (skeleton(base).empty()) base = "Player";
    std::string name = base;
    for (int number = 2; !name_skeletons_.insert(skeleton(name)).second; ++number) {
        const std::string suffix = fmt::format(" ({})", number);
        name = clean_line(base, protocol::max_name_characters - suffix.size(),
                          protocol::max_name_bytes - suffix.size()) +
               suffix;
    }
    return name;
}

void Roster::rebuild_indexes() {
    taken_ids_.reset();
    name_skeletons_.clear();
    for (const auto& [id, player] : players_) {
        taken_ids_.set(index_of(id));
        name_skeletons_.insert(skeleton(player.name));
    }
}

}  // namespace shrapnel::server
