// The two messages that describe the match and its round.
#pragma once

#include <string>

#include "game/modes/mode_table.hpp"
#include "protocol/fields.hpp"
#include "protocol/progress.hpp"

namespace shrapnel::protocol {

enum class Phase : std::uint8_t { room, playing, results };

// Returns the id of the bulk stream that carries a map.
constexpr std::uint32_t stream_of(const std::array<std::uint8_t, 16>& map_hash) {
    return std::uint32_t{map_hash[0]} << 24 | map_hash[1] << 16 | map_hash[2] << 8 | map_hash[3];
}

// Sent in full whenever any field changes. A new `match` means a new world, with every score at zero unless
// it is a campaign's.
struct MatchInfo {
    MatchId match = 0;
    Phase phase = Phase::room;
    std::string server_name;
    std::string map_name;
    std::array<std::uint8_t, 16> map_hash{};
    std::uint32_t map_bytes = 0;  // The size of the map's bundle.
    game::Tuning tuning;
    game::ModeId mode{};
    bool friendly_fire = false;
    std::int32_t max_players = 1;
    std::int32_t frag_limit = 0;  // Or the limit of captures.
    std::int32_t time_limit_minutes = 0;
    Tick now;
    std::optional<Tick> phase_ends;
    std::optional<game::ActorId> winner;
    game::Team winning_team{};

    bool operator==(const MatchInfo&) const = default;
    void serialize(auto& stream) {
        stream.whole(match);
        // In protocol 2 the mode's two bits are all used, so a later mode is announced by the phase's free
        // value.
        constexpr std::size_t first_later_mode = index_of(game::ModeId::campaign);
        const bool later_mode = growing_field(stream, phase, 3, game::index_of(Phase::results),
                                              index_of(mode) >= first_later_mode);
        stream.text(server_name, max_title_bytes);
        stream.text(map_name, max_title_bytes);
        stream.bytes(map_hash);
        stream.ranged(map_bytes, 0, max_map_bytes);
        tuning_field(stream, tuning, later_mode);
        if (later_mode) {
            std::size_t beyond = index_of(mode) - first_later_mode;
            stream.small(beyond, 2, game::all_modes.size() - 1 - first_later_mode);
            stream.store(mode, first_later_mode + beyond);
        } else {
            stream.choice(mode, game::ModeId::ball);
        }
        stream.flag(friendly_fire);
        stream.ranged(max_players, 1, game::max_players);
        stream.ranged(frag_limit, 0, 1000);
        stream.ranged(time_limit_minutes, 0, 1440);
        tick_field(stream, now);
        stream.maybe(phase_ends, [&](Tick& tick) { tick_field(stream, tick); });
        stream.maybe(winner, [&](game::ActorId& id) { player_field(stream, id); });
        team_field(stream, winning_team);
    }
};

// The team scores and the progress of the round, sent whenever they change.
struct RoundInfo {
    game::Progress progress;

    bool operator==(const RoundInfo&) const = default;
    void serialize(auto& stream) {
        for (std::int32_t& frags : progress.team_frags) stream.small(frags, 2, INT32_MAX);
        stream.small(progress.wave, 2, 99);
        stream.small(progress.enemies, 4, INT32_MAX);
        stream.maybe(progress.next_wave, [&](Tick& tick) { tick_field(stream, tick); });
        auto& [first, second, third] = progress.offer;
        const bool has_more = growing_field(stream, first, game::coop_perks, game::coop_perks - 1,
                                            progress.run || progress.flag_game);
        for (game::Perk* perk : {&second, &third}) stream.choice(*perk, game::Perk::agility);
        if (has_more) later_progress_fields(stream, progress);
    }
};

}  // namespace shrapnel::protocol
