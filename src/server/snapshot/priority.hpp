// Chooses the actors for a snapshot when not all of them fit, by a priority accumulator.
//
// For each such snapshot, every actor that is due gains priority, and near ones gain more. The highest are
// sent, and theirs goes back to zero. So near actors are sent often, far ones now and then, and none starves.
#pragma once

#include "protocol/snapshot.hpp"
#include "server/snapshot/baselines.hpp"

namespace shrapnel::server {

// The priorities themselves are in each client's baselines. This holds only reused memory, and the clients
// of a worker share one.
class Priority {
public:
    // So many of the nearest moving actors are in every snapshot of the usual size.
    static constexpr std::size_t always_sent = 16;
    // So many of the nearest moving actors gain priority at the faster rate.
    static constexpr std::size_t near_count = 44;

    Priority();

    // Appends to `chosen` the actors that fit in `bits`, in order of id. It takes their size off `bits`, and
    // marks them as sent. Returns false if it had to leave any out. The entries are valid until the next
    // call.
    bool choose(const SnapshotHistory& history, Point viewer, std::span<ActorBaseline> actors,
                std::size_t& bits, std::vector<protocol::PrecodedDelta>& chosen);
    // How often each age of baseline has been asked for since the last call.
    SnapshotHistory::AgeCounts take_ages_used() { return std::exchange(ages_used_, {}); }

private:
    // The chosen candidates form a list in order of id, which is linked by index in both directions. The
    // first and the last in `candidates_` are not actors, and only hold the ends of that list.
    struct Candidate {
        protocol::PrecodedDelta delta;
        ActorBaseline* actor = nullptr;
        std::uint16_t previous = 0;
        std::uint16_t next = 0;
    };

    struct Ranked {
        std::uint32_t key = 0;
        std::uint32_t candidate = 0;
    };

    std::size_t list_candidates(const SnapshotHistory& history, Point viewer,
                                std::span<ActorBaseline> actors);
    void code_change(const SnapshotHistory& history, Point viewer, Candidate& candidate);
    void rank(std::size_t guaranteed);
    std::size_t leave_out(std::size_t candidate);

    std::vector<net::BitString> own_changes_;  // Those that were coded for this client alone.
    SnapshotHistory::AgeCounts ages_used_{};
    std::vector<Candidate> candidates_;
    std::size_t count_ = 0;      // Of the actors among them.
    std::vector<Ranked> order_;  // The most urgent first.
    std::vector<Ranked> spare_;
};

}  // namespace shrapnel::server
