// A client's part in one match, from its first snapshot on: snapshots in, usercmds and scenes out.
#pragma once

#include "client/play/clock.hpp"
#include "client/play/hit_tally.hpp"
#include "client/play/input_latch.hpp"
#include "client/play/others.hpp"
#include "client/play/predictor.hpp"
#include "client/play/volleys.hpp"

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

    PlayStats& operator+=(const PlayStats& other);
};

class Play {
public:
    Play(Time now, game::Rules rules, game::ActorId id, Tick tick, const protocol::OwnState& own,
         Duration round_trip);

    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;

    void receive(Time now, Tick tick, const protocol::Snapshot& snapshot, PlayStats& stats);
    // Predicts the ticks that are due. True if a packet should go out now.
    bool update(Time now, const net::LinkStats& link, InputLatch& latch);
    // The acknowledgements, and the usercmds that the server may not have.
    protocol::Input input(protocol::MatchId match);
    Time next_tick() const { return clock_.time_of(predictor_.predicted() + 1); }

    Scene scene(Time now) const;
    Effects take_effects();

    Tick confirmed() const { return predictor_.confirmed(); }
    const game::Rules& rules() const { return rules_; }
    const Clock& clock() const { return clock_; }
    const Predictor& predictor() const { return predictor_; }
    const Replica& replica() const { return replica_; }

private:
    Correction confirm(Tick tick, const protocol::OwnState& own);
    void advance(const game::Controls& controls);
    Moments moments_at(Tick tick, std::int64_t steps) const;
    Surroundings surroundings() const { return {replica_, others_.cover()}; }
    std::int64_t moment_seen_at(Tick tick) const {
        return tick.count * game::View::steps_per_tick - clock_.view_age();
    }

    game::Rules rules_;
    game::ActorId id_;
    Clock clock_;
    Replica replica_;
    Predictor predictor_;
    Others others_;
    Volleys volleys_;
    HitTally hits_;
    std::int32_t respawn_ticks_ = 0;
    std::uint8_t revived_ = 0;
    protocol::OwnState confirmed_own_;
    Tick server_has_;  // The newest usercmd that is known to have arrived.
    Tick sent_;
    bool restarted_ = true;
    Time last_snapshot_;
    Effects effects_;
    Tick effects_taken_;
};

}  // namespace shrapnel::client
