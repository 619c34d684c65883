// A client's usercmds, each waiting for its tick. This is the server's jitter buffer.
#pragma once

#include "engine/measure/jitter.hpp"
#include "engine/prefetch.hpp"
#include "protocol/input.hpp"
#include "protocol/snapshot.hpp"
#include "server/frame_schedule.hpp"

namespace shrapnel::server {

// Each usercmd names one tick, and each tick takes one usercmd. So sending them faster gains a client
// nothing.
class InputQueue {
public:
    // `clock` is at the last tick that was stepped.
    void add(Time now, const FrameClock& clock, const protocol::Input& input);
    // Adds usercmds for consecutive ticks. `newest_bits` holds the low bits of the last one's tick.
    void add(Time now, const FrameClock& clock, std::uint16_t newest_bits,
             std::span<const game::Usercmd> usercmds);
    // If the tick's usercmd has not arrived, the last one is repeated. After `max_repeats` ticks, its keys
    // are released.
    game::Usercmd take(Time now, Tick tick);
    // Returns nothing if no usercmd has arrived since the last call.
    std::optional<protocol::InputTiming> take_input_timing(const FrameClock& clock);

    // How long before their ticks the client's packets arrive.
    const JitterMeter& earliness() const { return earliness_; }
    // How long usercmds have waited here on average. It is the delay that a client pays for its safety
    // margin.
    Duration mean_wait() const { return taken_ > 0 ? waited_ / taken_ : Duration{}; }

    // Starts to load into the CPU's cache what `add` and `take` will usually read.
    void prefetch() const { prefetch_between(last_, *(waiting_.data() + usual_waiting - 1)); }
    // The same for `take_input_timing`.
    void prefetch_timing() const { prefetch_between(newest_, last_packet_); }

private:
    static constexpr std::int64_t max_ticks_ahead = 63;
    static constexpr std::size_t usual_waiting = 6;
    static constexpr int max_repeats = 8;

    struct Entry {
        Tick tick;
        game::Usercmd usercmd;
        Time arrived;
    };

    struct Arrival {
        Tick tick;
        Time time;
    };

    void add_in_time(const Entry& entry);
    void add_late(Tick tick, const game::Usercmd& usercmd);
    void drop_before(Tick tick);

    game::Usercmd last_;
    Tick last_real_;  // The tick for which the client sent `last_`.
    int repeats_ = 0;
    std::optional<Angle> missed_shot_;
    game::Presses missed_presses_;
    Tick newest_;
    std::optional<Arrival> last_packet_;
    JitterMeter earliness_;
    Duration waited_{};
    std::int64_t taken_ = 0;
    // In order of tick. Unlike a ring, the list keeps using the same few cache lines.
    BoundedList<Entry, max_ticks_ahead> waiting_;
};

}  // namespace shrapnel::server
