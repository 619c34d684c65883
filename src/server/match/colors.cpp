#include "server/match/colors.hpp"

#include <algorithm>
#include <array>

namespace shrapnel::server {

std::uint8_t free_color(const Roster& roster, std::uint8_t wanted) {
    struct Wearers {
        int people = 0;
        int bots = 0;

        auto operator<=>(const Wearers&) const = default;
    };
    std::array<Wearers, protocol::colors> wearers{};
    for (const auto& [id, player] : roster.players()) {
        Wearers& count = wearers[player.color];
        ++(player.role == protocol::PlayerRole::bot ? count.bots : count.people);
    }
    if (wearers[wanted].people == 0) return wanted;
    return static_cast<std::uint8_t>(std::ranges::min_element(wearers) - wearers.begin());
}

}  // namespace shrapnel::server
