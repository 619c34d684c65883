#include "net/link/simulated_link.hpp"

namespace shrapnel::net {

void SimulatedLink::send(Time now, const LinkProfile& profile, Datagram datagram) {
    if (rng_.fraction() < profile.loss || in_flight_.size() >= capacity) return;
    const auto size = static_cast<std::int32_t>(datagram.packet.size());
    if (size > 0 && rng_.fraction() < profile.corruption) {
        datagram.packet.span()[rng_.between(0, size - 1)] ^=
            static_cast<std::uint8_t>(1 << rng_.between(0, 7));
    }
    busy_until_ = std::max(busy_until_, now);
    if (profile.bytes_per_second > 0) busy_until_ += Duration{1s} * size / profile.bytes_per_second;

    for (int copies = rng_.fraction() < profile.duplicates ? 2 : 1; copies > 0; --copies) {
        const auto jitter = std::chrono::duration_cast<Duration>(profile.jitter * (2 * rng_.fraction() - 1));
        in_flight_.emplace(busy_until_ + std::max(profile.round_trip / 2 + jitter, Duration{}), datagram);
    }
}

std::optional<Datagram> SimulatedLink::receive(Time now, Time* arrived) {
    if (in_flight_.empty() || in_flight_.begin()->first > now) return std::nullopt;
    if (arrived) *arrived = in_flight_.begin()->first;
    return in_flight_.extract(in_flight_.begin()).mapped();
}

}  // namespace shrapnel::net
