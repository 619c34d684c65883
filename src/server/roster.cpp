#include "server/roster.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::server {

protocol::PlayerInfo& Roster::add(Time now, std::string_view name, std::uint8_t color,
                                  protocol::PlayerRole role) {
    const game::ActorId id = free_id(now);
    vacated_.erase(id);
    taken_.set(index_of(id));
    return players_[id] = {id, claim_name(name), color, role, role == protocol::PlayerRole::bot};
}

const protocol::PlayerInfo& Roster::add_bot(Time now) {
    constexpr std::array names{"Rivet",  "Sprocket", "Cinder", "Gasket",  "Ratchet", "Slag",
                               "Tappet", "Flint",    "Swarf",  "Grommet", "Piston",  "Solder"};
    std::array<int, protocol::colors> worn{};
    for (const auto& [id, player] : players_) ++worn[player.color];
    const auto color = std::ranges::min_element(worn) - worn.begin();
    return add(now, names[color % names.size()], static_cast<std::uint8_t>(color), protocol::PlayerRole::bot);
}

void Roster::rename(game::ActorId id, std::string_view name) {
    skeletons_.erase(skeleton(at(id).name));
    at(id).name = claim_name(name);
}

void Roster::remove(Time now, game::ActorId id) {
    skeletons_.erase(skeleton(at(id).name));
    players_.erase(id);
    taken_.reset(index_of(id));
    vacated_[id] = now;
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

// Low ids cost the fewest bits. One that was just given up rests while it can, so that a newcomer is not
// blended with the one who left, or hit in their place.
game::ActorId Roster::free_id(Time now) const {
    constexpr Duration rest = 2s;
    game::ActorId resting{};
    for (int index = 0; index < game::max_players; ++index) {
        if (taken_[index]) continue;
        const auto id = static_cast<game::ActorId>(index);
        const auto vacated = vacated_.find(id);
        if (vacated == vacated_.end() || now - vacated->second >= rest) return id;
        resting = id;
    }
    return resting;
}

std::string Roster::claim_name(std::string_view wish) {
    std::string base = clean_line(wish, protocol::max_name_characters, protocol::max_name_bytes);
    if (skeleton(base).empty()) base = "Player";
    std::string name = base;
    for (int number = 2; !skeletons_.insert(skeleton(name)).second; ++number) {
        const std::string suffix = fmt::format(" ({})", number);
        name = clean_line(base, protocol::max_name_characters - suffix.size(),
                          protocol::max_name_bytes - suffix.size()) +
               suffix;
    }
    return name;
}

}  // namespace shrapnel::server
