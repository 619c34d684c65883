// The reverse proxies that an admin has named, and the players' addresses that they forward.
#pragma once

#include <vector>

#include "server/social/bans.hpp"

namespace shrapnel::app {

class TrustedProxies {
public:
    // Takes addresses and ranges, with spaces or commas between them.
    static Result<TrustedProxies> parse(std::string_view list);

    bool contains(const net::Address& address) const;
    // The address of the player behind a connection from `peer`, with that connection's port. Empty if a
    // trusted proxy has forwarded something that is no address.
    std::optional<net::Address> player_address(const net::Address& peer,
                                               std::string_view forwarded_for) const;

private:
    std::vector<server::Range> ranges_;
};

}  // namespace shrapnel::app
