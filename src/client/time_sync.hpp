// Clock synchronisation. A client lives at two points on the server's timeline at once:
//
//        others are drawn      newest snapshot      the server now      own player is predicted
//   -----------|----------------------|-------------------|-----------------------|-----------> ticks
//              <-- interpolation -----><-- trip down -----><-- trip up + lead ---->
//                     delay
//
// The own player runs ahead, so that each usercmd reaches the server just before its tick is simulated.
// Everyone else is drawn behind, so that there is nearly always a later snapshot to blend toward.
//
// Both points are offsets from the local clock, and ease toward what the measurements call for. Time never
// runs backward on either, except in a jump after a very large error. The measurements do not depend on the
// offsets, so there is no feedback that could oscillate, and clock drift is only a slowly moving target.
#pragma once

#include <array>

#include "engine/measure/jitter.hpp"
#include "engine/state/ring.hpp"
#include "game/usercmd.hpp"
#include "net/connection/connection.hpp"
#include "protocol/snapshot.hpp"

namespace shrapnel::client {

class TimeSync {
public:
    // Makes a cautious first estimate from the first snapshot, which was for `tick`.
    TimeSync(Time now, Tick tick, Duration round_trip);

    void record_sent(Tick newest_usercmd);
    void record_snapshot(Time now, Tick tick, const std::optional<protocol::InputTiming>& input_timing);
    void update(Time now, const net::LinkStats& link);

    // The last tick that should have been predicted by `now`.
    Tick tick(Time now) const { return {ticks_in(timeline(now))}; }
    // How far `now` is past `tick`, in ticks.
    double past(Time now, Tick tick) const {
        return seconds_in(timeline(now) - duration_of(tick.count)) * ticks_per_second;
    }
    Time time_of(Tick tick) const { return Time{duration_of(tick.count) - ahead_}; }
    // How far the others are drawn behind the own player, in ViewTime steps.
    std::int64_t view_age() const { return ticks_in((ahead_ + behind_) * game::ViewTime::steps_per_tick); }

    // How much earlier usercmds are sent than they must be to arrive just in time.
    Duration lead() const { return upward_.empty() ? Duration{} : ahead_ - upward_.mean(); }
    Duration interpolation_delay() const { return behind_ - downward_.mean(); }

private:
    void restart_if_out_of_step(Duration round_trip);
    Duration wanted_interpolation_delay(double loss) const;
    Duration timeline(Time now) const { return now.time_since_epoch() + ahead_; }

    // The local clock plus `ahead_` is the predicted time, and minus `behind_` is the interpolated time.
    Duration ahead_;
    Duration behind_;
    Time updated_;
    // A packet's arrival on the server's timeline, minus the local time at which it was sent.
    JitterMeter upward_;
    JitterMeter downward_;  // A snapshot's local time of arrival, minus its place on the server's timeline.
    Ring<Time, 256> sent_at_;
    Tick newest_snapshot_;
    // The ticks from one snapshot to the next, lately. Their median is the server's interval, since
    // losses make only a few gaps longer.
    std::array<std::int64_t, 8> gaps_{};
    std::size_t gaps_seen_ = 0;
};

}  // namespace shrapnel::client
