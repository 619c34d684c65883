#include "server/snapshot/rewind_limit.hpp"

#include "protocol/limits.hpp"

namespace shrapnel::server {

// The sum of the round trip, the time that usercmds wait in the queue, and the client's interpolation delay.
// The server cannot see that delay. It applies the client's formula to its own measurements, and keeps the
// result near the middle of the client's range, in case the link differs in its two directions.
Duration estimate_view_age(const net::LinkStats& link, const JitterMeter& earliness) {
    constexpr Duration min_assumed_delay = 100ms;
    constexpr Duration max_assumed_delay = 145ms;
    const Duration delay = protocol::interpolation_delay(earliness.deviation(), link.loss_out);
    return link.round_trip.mean() + earliness.mean() +
           std::clamp(delay, min_assumed_delay, max_assumed_delay);
}

std::optional<game::ViewTime> clamp_rewind(const std::optional<game::ViewTime>& claimed, Tick tick,
                                           Duration estimated_age, Duration max_rewind,
                                           const game::LagCompensation& history) {
    using game::ViewTime;
    if (!claimed || max_rewind == 0ms) return std::nullopt;
    constexpr Duration tolerance = 100ms;
    const auto moment_at = [&](Duration age) {
        return tick.count * ViewTime::steps_per_tick -
               ticks_in(std::min(age, max_rewind) * ViewTime::steps_per_tick);
    };
    const std::int64_t moment = std::clamp(claimed->moment(), moment_at(estimated_age + tolerance),
                                           moment_at(estimated_age - tolerance));
    const bool plausible =
        claimed->steps <= claimed->span * ViewTime::steps_per_frame + ViewTime::max_extrapolation;
    if (moment == claimed->moment() && plausible && history.covers(*claimed)) return claimed;
    if (history.covers(ViewTime::at(moment))) return ViewTime::at(moment);
    return std::nullopt;
}

}  // namespace shrapnel::server
