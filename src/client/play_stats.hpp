// Counters of how well the netcode is doing, summed over all the matches of a connection.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/time.hpp"

namespace shrapnel::client {

struct PlayStats {
    std::uint64_t snapshots = 0;
    std::uint64_t corrections = 0;  // Times that the own player was not where it had been predicted.
    std::uint64_t unexplained_corrections = 0;
    std::uint64_t visible_players = 0;  // Summed over snapshots.
    double update_share = 0;        // The share of visible players that a snapshot updated, summed likewise.
    std::uint64_t refused = 0;      // Payloads that could not be used.
    std::uint64_t screen_hits = 0;  // Hits that the client predicted for its own shots.
    std::uint64_t confirmed_hits = 0;  // Those of the screen hits that the server agreed with.
    std::uint64_t rollbacks = 0;
    std::uint64_t desyncs = 0;
    std::uint64_t migrations = 0;     // Hosts that were followed to a successor, or taken over from.
    Duration longest_snapshot_gap{};  // Between two snapshots of one match.
    std::uint64_t inputs_sent = 0;    // Packets, during `input_time`.
    Duration input_time{};

    PlayStats& operator+=(const PlayStats& other) {
        snapshots += other.snapshots;
        corrections += other.corrections;
        unexplained_corrections += other.unexplained_corrections;
        visible_players += other.visible_players;
        update_share += other.update_share;
        refused += other.refused;
        screen_hits += other.screen_hits;
        confirmed_hits += other.confirmed_hits;
        rollbacks += other.rollbacks;
        migrations += other.migrations;
        desyncs += other.desyncs;
        longest_snapshot_gap = std::max(longest_snapshot_gap, other.longest_snapshot_gap);
        inputs_sent += other.inputs_sent;
        input_time += other.input_time;
        return *this;
    }
};

}  // namespace shrapnel::client
