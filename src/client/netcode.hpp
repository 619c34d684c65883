// A client's part in one match, from the first word of its world on: controls in, payloads and scenes out.
#pragma once

#include "client/input_latch.hpp"
#include "client/scene.hpp"
#include "client/time_sync.hpp"

namespace shrapnel::client {

// Summed over all the matches of a connection.
struct PlayStats {
    std::uint64_t snapshots = 0;
    std::uint64_t corrections = 0;
    std::uint64_t unexplained_corrections = 0;
    std::uint64_t visible_players = 0;
    double update_share = 0;
    std::uint64_t refused = 0;
    std::uint64_t screen_hits = 0;
    std::uint64_t confirmed_hits = 0;
    std::uint64_t rollbacks = 0;
    std::uint64_t desyncs = 0;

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
        desyncs += other.desyncs;
        return *this;
    }
};

class ClientNetcode {
public:
    static constexpr Duration interrupted_after = 500ms;

    ClientNetcode() = default;
    ClientNetcode(const ClientNetcode&) = delete;
    ClientNetcode& operator=(const ClientNetcode&) = delete;
    virtual ~ClientNetcode() = default;

    // Predicts the ticks that are due. True if a packet should go out now.
    virtual bool update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& stats) = 0;
    // The acknowledgements, and the input that the server may not have.
    virtual net::Packet payload(protocol::MatchId match) = 0;
    virtual Time next_tick() const = 0;

    virtual Scene scene(Time now) const = 0;
    virtual Effects take_effects() = 0;
    virtual const TimeSync& time_sync() const = 0;
};

}  // namespace shrapnel::client
