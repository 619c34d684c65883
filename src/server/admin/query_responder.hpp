// Answers Source status queries on the game's port.
#pragma once

#include "engine/measure/rate_limit.hpp"
#include "net/crypto/primitives.hpp"
#include "protocol/admin/source_query.hpp"

namespace shrapnel::server {

class Server;

// An address gets more than it sent only after it has returned a challenge, and then at a limited rate.
class QueryResponder {
public:
    QueryResponder(const net::Key& secret, std::string release, bool dedicated)
        : secret_{secret}, release_{std::move(release)}, dedicated_{dedicated} {}

    // False if it was over a limit.
    bool answer(Time now, const net::Address& from, const protocol::a2s::Query& query, const Server& server,
                net::Outbox& outbox);

private:
    std::uint32_t hash(const net::Address& address, std::int64_t salt) const;
    protocol::a2s::Info info(const Server& server) const;

    net::Key secret_;
    std::string release_;
    bool dedicated_;
    RateLimit challenges_{200, 1ms};
    RateLimit all_{60, 10ms};
    std::vector<RateLimit> by_address_ = std::vector(1024, RateLimit{20, 100ms});
};

}  // namespace shrapnel::server
