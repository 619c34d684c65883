// The servers that this player has joined, and the key that each had.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "net/address.hpp"
#include "net/crypto/primitives.hpp"

namespace shrapnel::client {

struct KnownServer {
    net::Endpoint endpoint;
    net::Key key{};
    std::string name;
};

// The file has the line "shrapnel servers 1", and then "ADDRESS KEY NAME" for each server, the most recent
// first.
class KnownServers {
public:
    static constexpr std::size_t max_entries = 1000;

    static Result<KnownServers> parse(std::string_view text);
    std::string text() const;

    const std::vector<KnownServer>& recent_first() const { return servers_; }
    std::optional<net::Key> key_of(const net::Endpoint& endpoint) const;
    void remember(const KnownServer& server);

private:
    std::vector<KnownServer> servers_;
};

}  // namespace shrapnel::client
