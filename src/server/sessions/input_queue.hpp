// A client's usercmds, waiting for their ticks.
#pragma once

#include "engine/measure/jitter.hpp"
#include "engine/state/ring.hpp"
#include "protocol/input.hpp"
#include "protocol/snapshot.hpp"

namespace shrapnel::server {

// A tick, and the time at which it is due.
struct FrameClock {
    Tick tick;
    Time time;

    Time time_of(Tick other) const { return time + duration_of(other - tick); }
};

// Each usercmd is for one tick and each tick takes one, so sending them faster gains a client nothing.
class InputQueue {
public:
    // `clock` is at the last tick that was stepped.
    void add(Time now, const FrameClock& clock, const protocol::Input& input);
    // For consecutive ticks, of which `newest_bits` names the last.
    void add(Time now, const FrameClock& clock, std::uint16_t newest_bits,
             std::span<const game::Usercmd> usercmds);
    // A missing usercmd is the last one repeated, and after a while hands off.
    game::Usercmd take(Time now, Tick tick);
    // Nothing if no usercmd has come since the last call.
    std::optional<protocol::InputTiming> take_input_timing(const FrameClock& clock);

    // How long before their ticks packets arrive.
    const JitterMeter& earliness() const { return earliness_; }
    // How long usercmds have waited here on average: the delay that a client pays for being safe.
    Duration mean_wait() const { return taken_ > 0 ? waited_ / taken_ : Duration{}; }

private:
    static constexpr std::int64_t max_ahead = 63;
    static constexpr int max_repeats = 8;

    struct Entry {
        game::Usercmd usercmd;
        Time arrived;
    };

    struct Arrival {
        Tick tick;
        Time time;
    };

    void add_late(Tick tick, const game::Usercmd& usercmd);

    game::Usercmd last_;
    Tick last_real_;  // The tick of the usercmd that `last_` stems from.
    int repeats_ = 0;
    std::optional<Angle> missed_shot_;
    game::Presses missed_presses_;
    Tick newest_;
    std::optional<Arrival> last_packet_;
    JitterMeter earliness_;
    Duration waited_{};
    std::int64_t taken_ = 0;
    Ring<Entry, 128> entries_;
};

// The view that a shot may use: the client's own if it lies within 100 ms of `estimate` and within
// `max_rewind`, or else the nearest that does. Both are how far behind `tick` the view is.
std::optional<game::ViewTime> clamp_rewind(const std::optional<game::ViewTime>& claimed, Tick tick,
                                           Duration estimate, Duration max_rewind,
                                           const game::LagCompensation& history);

}  // namespace shrapnel::server
