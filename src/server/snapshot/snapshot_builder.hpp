// Builds one client's delta snapshots.
//
//     observe:  Neighbourhood -> Interest -> Baselines, EventReplicator    what is relevant, and who has it
//     write:    Priority -> protocol::PrecodedSnapshot                     what fits in this datagram
#pragma once

#include "net/datagram.hpp"
#include "protocol/input.hpp"
#include "server/snapshot/event_replicator.hpp"
#include "server/snapshot/priority.hpp"

namespace shrapnel::server {

class SnapshotBuilder {
public:
    // Working memory that the clients of a worker share, so that it is allocated once and stays in the CPU's
    // cache. It serves one SnapshotHistory.
    struct Scratch {
        Scratch();

        Neighbourhood nearby;
        SelectionScratch selection;
        std::vector<ActorBaseline> baselines;
        Priority priority;
        protocol::PrecodedSnapshot snapshot;
    };

    struct Written {
        net::Packet payload;
        bool wanted_more = false;      // Something was left out for lack of space.
        bool left_out_movers = false;  // That includes a player or an enemy.
        std::int32_t players = 0;      // How many players it carries.
    };

    explicit SnapshotBuilder(game::ActorId viewer) : interest_{viewer}, events_{viewer} {}

    // Call for every frame, even one for which no snapshot is written.
    void observe(const SnapshotHistory& history, Point centre, std::int32_t max_players, Scratch& scratch);
    Written write(const SnapshotHistory& history, const protocol::SnapshotHead& head, std::size_t max_bytes,
                  Scratch& scratch);
    void acknowledge(const protocol::SnapshotAcks& acks);

    void limit_enemies(std::int32_t radius_squared) { interest_.limit_enemies(radius_squared); }
    const InterestArea& area() const { return interest_.area(); }
    // The squared distance of the farthest living enemy that is relevant. Zero if there is none.
    std::int32_t farthest_enemy(const SnapshotHistory& history) const;
    std::span<const ActorBaseline> baselines() const { return baselines_.actors(); }
    void prefetch() const {
        engine::prefetch(std::as_bytes(baselines_.actors()));
        events_.prefetch();
    }

private:
    bool write_removals(std::size_t& bits, std::vector<game::ActorId>& gone);

    Interest interest_;
    Baselines baselines_;
    EventReplicator events_;
    std::int64_t frame_ = 0;  // The last one that was observed.
    AckMask acknowledged_;
};

}  // namespace shrapnel::server
