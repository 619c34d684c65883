// People who come and go, and maps and modes that change, for as long as a soak lasts.
#pragma once

#include "support/arena.hpp"

namespace shrapnel::test {

// Ten virtual minutes. It ends with nobody there, on the map that it began with.
inline void churn(Arena& arena, Rng& rng) {
    constexpr std::array<std::pair<const char*, game::ModeId>, 5> rotation{{{"frost", game::ModeId::tdm},
                                                                            {"generated", game::ModeId::coop},
                                                                            {"pitch", game::ModeId::ball},
                                                                            {"pit", game::ModeId::dm},
                                                                            {"yard", game::ModeId::dm}}};
    for (const auto& [map, mode] : rotation) {
        server::MatchConfig next = match_config(map);
        next.mode = mode;
        arena.server.rounds().begin(protocol::Phase::playing, next);
        for (int turn = 0; turn < 6; ++turn) {
            // Some say goodbye, and some just vanish.
            if (arena.guests.size() >= 6) {
                if (rng.one_in(2)) arena.guests.front().client.end(arena.now(), {});
                arena.run_for(1s);
                arena.guests.pop_front();
            }
            const auto key = static_cast<std::uint8_t>(rng.between(1, 255));
            Guest& guest = arena.add(fmt::format("Guest {}", rng.next() % 1000),
                                     {.key = key,
                                      .address = address(key, static_cast<std::uint16_t>(rng.next())),
                                      .headless = true});
            guest.roam(true);
            guest.client.say("hello");
            arena.run_for(18s);
        }
    }
    arena.guests.clear();
    arena.run_for(30s);
    arena.log.lines = std::vector<std::string>{};
    arena.log.events = std::vector<std::string>{};
}

}  // namespace shrapnel::test
