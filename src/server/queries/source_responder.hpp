// Answers Source status queries (A2S) on the game's port.
//
// An answer is larger than its query, so a forged source address could turn the server into an amplifier. An
// address therefore gets an answer only after it has returned a challenge, and then at a limited rate.
#pragma once

#include <functional>

#include "engine/measure/rate_limit.hpp"
#include "protocol/admin/source_query.hpp"
#include "server/context.hpp"
#include "server/queries/server_status.hpp"

namespace shrapnel::server {

class SourceResponder {
public:
    using ReadStatus = std::function<ServerStatus(ServerStatus::Detail)>;

    SourceResponder(const net::Key& secret, std::string release, bool dedicated)
        : secret_{secret}, release_{std::move(release)}, dedicated_{dedicated} {}

    // Returns false if the query is over a rate limit. The status is read only for a query that is answered.
    bool answer(Context& context, const net::Address& from, const protocol::a2s::Query& query,
                const ReadStatus& read_status);

private:
    std::uint32_t hash(const net::Address& address, std::int64_t salt) const;
    protocol::a2s::Info info_of(const ServerStatus& status) const;

    net::Key secret_;
    std::string release_;
    bool dedicated_;
    RateLimit challenge_limit_{200, 1ms};
    RateLimit total_limit_{60, 10ms};
    std::vector<RateLimit> address_limits_ =
        std::vector(1024, RateLimit{20, 100ms});  // By the address's hash.
};

}  // namespace shrapnel::server
