// Chooses the actors for a snapshot when not all of them fit, by a priority accumulator.
//
// For each such snapshot, every actor that is due gains priority, and near ones gain more. The highest are
// sent, and theirs goes back to zero. So near actors are sent often, far ones now and then, and none starves.
#pragma once

#include "protocol/snapshot.hpp"
#include "server/snapshot/baselines.hpp"

namespace shrapnel::server {

// The priorities themselves are in each client's baselines. This holds only reused memory, and all clients
// share one.
class Priority {
public:
    // So many of the nearest moving actors are in every snapshot of the usual size.
    static constexpr std::size_t always_sent = 16;
    // So many of the nearest moving actors gain priority at the faster rate.
    static constexpr std::size_t near_count = 44;

    // Appends to `chosen` the actors that fit in `bits`, in order of id. It takes their size off `bits`, and
    // marks them as sent. Returns false if it had to leave any out. The entries are valid until the next
    // call.
    bool choose(const SnapshotHistory& history, const InterestArea& area, std::span<ActorBaseline> actors,
                std::size_t& bits, std::vector<protocol::PrecodedDelta>& chosen);

private:
    struct Candidate {
        ActorBaseline* actor = nullptr;
        protocol::ActorHead head;
        net::BitString change{};
        std::size_t rank = 0;  // 0 is the most urgent.

        void code_change(const SnapshotHistory& history, Point viewer);
    };

    // Orders candidates by urgency, then by distance, then by id. The three are packed into one number, which
    // sorts much faster than a struct.
    class SortKey {
    public:
        static constexpr std::int32_t max_urgency = 1 << 20;

        SortKey(std::int32_t distance, std::size_t candidate)
            : bits_{static_cast<std::uint64_t>(distance) << candidate_bits | candidate} {}

        // A higher urgency sorts first. Call it once.
        void set_urgency(std::int32_t urgency) {
            bits_ |= static_cast<std::uint64_t>(max_urgency - urgency) << (candidate_bits + distance_bits);
        }
        std::size_t candidate() const { return bits_ % (1U << candidate_bits); }
        bool operator<(SortKey other) const { return bits_ < other.bits_; }

    private:
        static constexpr int candidate_bits = 16;
        static constexpr int distance_bits = 27;

        std::uint64_t bits_;
    };

    // The first `count` candidates by rank, and their size in bits.
    struct Choice {
        std::size_t count = 0;
        std::size_t bits = 0;
    };

    Choice choose_by_rank(const SnapshotHistory& history, Point viewer, std::size_t bits);
    void rank(std::size_t guaranteed);
    std::size_t bits_of_best(std::size_t count);

    std::vector<Candidate> candidates_;  // In order of id.
    std::vector<SortKey> order_;
};

}  // namespace shrapnel::server
