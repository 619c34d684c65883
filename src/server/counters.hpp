// Running totals, for --report, `perf` and the metrics.
#pragma once

#include <algorithm>
#include <array>

#include "protocol/messages.hpp"

namespace shrapnel::server {

struct Counters {
    std::uint64_t frames = 0;
    std::uint64_t shots = 0;
    std::uint64_t kills = 0;
    std::uint64_t refused = 0;  // Datagrams and messages.
    std::size_t peak_players = 0;
    std::uint64_t bytes_in = 0;
    std::uint64_t bytes_out = 0;     // Only those sent to players.
    std::uint64_t sends_failed = 0;  // Datagrams that the system refused, or had no space for.
    std::uint64_t snapshots = 0;
    std::uint64_t queries_refused = 0;
    std::uint64_t checkpoint_bytes = 0;  // All that was sent to successors, with its IP and UDP headers.
    // Indexed by DisconnectCode.
    std::array<std::uint64_t, game::index_of(protocol::DisconnectCode::members_only) + 1> joins_refused{};

    Counters& operator+=(const Counters& other) {
        frames += other.frames;
        shots += other.shots;
        kills += other.kills;
        refused += other.refused;
        peak_players = std::max(peak_players, other.peak_players);
        bytes_in += other.bytes_in;
        bytes_out += other.bytes_out;
        sends_failed += other.sends_failed;
        snapshots += other.snapshots;
        checkpoint_bytes += other.checkpoint_bytes;
        queries_refused += other.queries_refused;
        std::ranges::transform(joins_refused, other.joins_refused, joins_refused.begin(), std::plus{});
        return *this;
    }
};

}  // namespace shrapnel::server
