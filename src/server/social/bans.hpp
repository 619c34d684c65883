// Who may not join.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "net/connection/sealed.hpp"
#include "server/date.hpp"

namespace shrapnel::server {

// All addresses that begin with the same `bits`.
struct Range {
    net::Address first;
    int bits = 0;

    static Range around(net::Address address, int bits);
    auto operator<=>(const Range&) const = default;
    bool contains(const net::Address& address) const { return around(address, bits) == *this; }
};

struct Ban {
    using Target = std::variant<net::Key, Range>;

    Target target;
    std::string name{};  // The name of the player for whom it was made, if any.
    std::string reason{};
    std::optional<Date> ends{};
    std::optional<net::Key> player{};  // For an address that was banned together with this key.

    bool operator==(const Ban&) const = default;

    bool covers(const net::Key& key, const net::Address& address) const;
    // A key in hexadecimal, an address, or ADDRESS/BITS.
    std::string target_text() const;
    // The target, and the name if there is one.
    std::string subject() const;
    // The subject, the time left and the reason, on one line.
    std::string describe(Date now) const;
    // Such as "for another 5 minutes".
    std::string length_text(Date now) const;
    // What a banned client is told.
    net::Close close_reason(Date now) const;
};

// A look-up costs one search for the key, and one for each length of range that is in use.
class BanList {
public:
    // It replaces any for the same target.
    void add(const Ban& ban);
    void remove(const Ban& ban);
    void remove_expired(Date now);
    std::size_t size() const { return entries_.size(); }

    // The ban in force on exactly this target, or null.
    const Ban* find(const Ban::Target& target, Date now) const;
    // Of the bans in force that cover this client, the one that ends last. Null if there is none.
    const Ban* find(const net::Key& key, const net::Address& address, Date now) const;
    // In the order in which they were added.
    std::vector<Ban> in_force(Date now) const;

private:
    struct Entry {
        Ban ban;
        std::uint64_t order = 0;
    };

    std::map<Ban::Target, Entry> entries_;
    std::set<std::pair<Date, Ban::Target>> expiries_;  // Permanent bans are not here.
    std::set<int> range_lengths_;                      // Every length that a range has had.
    std::uint64_t added_ = 0;
};

}  // namespace shrapnel::server
