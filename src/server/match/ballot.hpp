// The maps that are on offer while the results are shown, and who has voted for which.
#pragma once

#include "protocol/messages.hpp"
#include "server/match/state_fields.hpp"

namespace shrapnel::server {

struct Ballot {
    game::ModeId mode{};
    std::vector<std::string> maps{};  // Names, never files. The first is played if nobody votes.
    std::map<game::ActorId, std::uint8_t> picks{};

    std::int32_t votes_for(std::size_t choice) const {
        return static_cast<std::int32_t>(
            std::ranges::count_if(picks, [&](const auto& pick) { return pick.second == choice; }));
    }

    // Of choices with equally many votes, the earliest wins.
    std::size_t winner() const {
        std::size_t best = 0;
        for (std::size_t choice = 1; choice < maps.size(); ++choice) {
            if (votes_for(choice) > votes_for(best)) best = choice;
        }
        return best;
    }

    bool operator==(const Ballot&) const = default;
    void serialize(auto& stream) {
        stream.choice(mode, game::all_modes.back());
        stream.list(maps, protocol::max_map_choices,
                    [&](std::string& map) { stream.text(map, protocol::max_title_bytes); });
        map_field(stream, picks, game::max_players, [&](game::ActorId& id, std::uint8_t& choice) {
            protocol::player_field(stream, id);
            stream.ranged(choice, 0, protocol::max_map_choices - 1);
        });
    }
};

}  // namespace shrapnel::server
