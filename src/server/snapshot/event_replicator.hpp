// The attacks and hits that one client must learn of.
//
// Events go in snapshots and not on the reliable stream, where one lost datagram would hold up all later
// ones. Each is repeated until the client acknowledges a snapshot that carried it, or until it is a second
// old.
#pragma once

#include "engine/prefetch.hpp"
#include "protocol/snapshot.hpp"
#include "server/snapshot/baselines.hpp"

namespace shrapnel::server {

class EventReplicator {
public:
    // With this many waiting, a new hit is dropped, and a new attack is tried again in the next frame.
    static constexpr std::size_t max_pending = 512;

    // The kinds of pending events, the most urgent first.
    enum class Batch : std::uint8_t { new_attacks, other_new, repeats };

    explicit EventReplicator(game::ActorId viewer);

    // Drops the events that have arrived or expired, and queues those of the latest frame that lie in `area`.
    void observe(const FrameEvents& events, const Neighbourhood& nearby, const InterestArea& area,
                 Baselines::Progress progress, SelectionScratch& scratch);
    // Appends to `events` as much of `batch` as fits in `bits`, and takes its size off `bits`. Returns false
    // if it had to leave any out.
    bool write(Batch batch, Point viewer, std::size_t& bits, std::vector<protocol::PrecodedEvent>& events);

    void prefetch() const { engine::prefetch(pending_); }

private:
    struct Pending {
        // Its ticks count from the frame that queued it, and its position from the map's corner.
        protocol::Event event;
        std::int32_t age = 0;  // In frames.
        AckMask sent{};

        bool write(Point viewer, std::size_t& bits, std::vector<protocol::PrecodedEvent>& events);
    };

    void drop_finished(Baselines::Progress progress);
    bool queue(const auto& event);
    void observe_attacks(const Neighbourhood& nearby, const InterestArea& area, SelectionScratch& scratch);
    void observe_hits(const Neighbourhood& nearby, const InterestArea& area, SelectionScratch& scratch);
    bool write_repeats(Point viewer, std::size_t& bits, std::vector<protocol::PrecodedEvent>& events);

    game::ActorId viewer_;
    InterestArea earlier_area_;     // That of the frame before.
    std::vector<Pending> pending_;  // The oldest first.
    // The sorted keys of the attacks that found the queue full in the frame before.
    std::vector<std::uint64_t> postponed_;
};

}  // namespace shrapnel::server
