// The client's two places on the server's timeline: ahead for its own player, behind for everyone else.
#pragma once

#include "engine/measure/jitter.hpp"
#include "engine/state/ring.hpp"
#include "game/usercmd.hpp"
#include "net/connection/connection.hpp"
#include "protocol/snapshot.hpp"

namespace shrapnel::client {

// Both are offsets from the local clock, which ease toward what the measurements ask for. What is measured
// does not depend on the offsets, so there is no feedback to oscillate, and drift is just a moving target.
class TimeSync {
public:
    // From the first snapshot.
    TimeSync(Time now, Tick tick, Duration round_trip);

    void note_sent(Tick newest_usercmd);
    void note_snapshot(Time now, Tick tick, const std::optional<protocol::InputTiming>& input_timing);
    void update(Time now, const net::LinkStats& link);

    // The last tick that should have been predicted by `now`.
    Tick tick(Time now) const { return {ticks_in(timeline(now))}; }
    // How far `now` is past `tick`, in ticks.
    double past(Time now, Tick tick) const {
        return seconds_in(timeline(now) - duration_of(tick.count)) * ticks_per_second;
    }
    Time time_of(Tick tick) const { return Time{duration_of(tick.count) - ahead_}; }
    // How far the others are drawn behind the own player, in steps of a View.
    std::int64_t view_age() const { return ticks_in((ahead_ + behind_) * game::ViewTime::steps_per_tick); }

    // How much earlier than just in time usercmds are sent.
    Duration lead() const { return upward_.empty() ? Duration{} : ahead_ - upward_.mean(); }
    Duration interpolation_delay() const { return behind_ - downward_.mean(); }

private:
    Duration timeline(Time now) const { return now.time_since_epoch() + ahead_; }

    Duration ahead_;
    Duration behind_;
    Time updated_;
    JitterMeter upward_;    // A packet's arrival on the timeline, less its local time of sending.
    JitterMeter downward_;  // A snapshot's local time of arrival, less its place on the timeline.
    Ring<Time, 256> sent_at_;
};

}  // namespace shrapnel::client
