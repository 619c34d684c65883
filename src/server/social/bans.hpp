// Who may not join.
#pragma once

#include <variant>

#include "net/connection/sealed.hpp"
#include "server/context.hpp"

namespace shrapnel::server {

// All addresses that begin with the same `bits`.
struct Range {
    net::Address first;
    int bits = 0;

    static Range around(net::Address address, int bits);
    bool operator==(const Range&) const = default;
    bool contains(const net::Address& address) const { return around(address, bits) == *this; }
};

struct Ban {
    std::variant<net::Key, Range> target;
    std::string name{};  // The name of the player for whom it was made, if any.
    std::string reason{};
    std::optional<Date> ends{};

    bool covers(const net::Key& key, const net::Address& address) const;
    // A key in hexadecimal, an address, or ADDRESS/BITS.
    std::string target_text() const;
    // Such as "for another 5 minutes".
    std::string length_text(Date now) const;
    // What a banned client is told.
    net::Close close_reason(Date now) const;
};

class BanList {
public:
    // It replaces any for the same target.
    void add(const Ban& ban);
    void remove(const Ban& ban);
    // Null if none is in force.
    const Ban* find(const net::Key& key, const net::Address& address, Date now) const;
    std::vector<Ban> in_force(Date now) const;

private:
    std::vector<Ban> bans_;
};

}  // namespace shrapnel::server
