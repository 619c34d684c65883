// Simulates one direction of a bad network link, for tests and for the `net_fake_*` variables.
#pragma once

#include <map>
#include <optional>

#include "engine/math/rng.hpp"
#include "engine/time.hpp"
#include "net/datagram.hpp"

namespace shrapnel::net {

// Every field except `round_trip` applies to each direction separately. Probabilities run from 0 to 1.
struct LinkProfile {
    Duration round_trip{};
    Duration jitter{};  // Uniform, plus or minus this much. It can reorder datagrams.
    double loss = 0;
    double duplicates = 0;
    double corruption = 0;
    std::int64_t bytes_per_second = 0;  // 0 is no limit. Excess traffic queues, as in a home router.

    bool operator==(const LinkProfile&) const = default;
};

class SimulatedLink {
public:
    explicit SimulatedLink(std::uint64_t seed) : rng_{seed} {}

    void send(Time now, const LinkProfile& profile, Datagram datagram);
    std::optional<Datagram> receive(Time now, Time* arrived = nullptr);
    bool empty() const { return in_flight_.empty(); }
    // How long a datagram sent now would wait behind earlier ones.
    Duration backlog(Time now) const { return busy_until_ > now ? busy_until_ - now : Duration{}; }

private:
    static constexpr std::size_t capacity = 1024;

    Rng rng_;
    Time busy_until_ = Time::min();
    std::multimap<Time, Datagram> in_flight_;
};

}  // namespace shrapnel::net
