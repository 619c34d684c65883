// How the host knows that nobody else can be hosting its match.
//
// A successor takes over only if more than half of the voters say that they have lost the host. A guest says
// so only after `host_lost_after` of silence. So a guest's echo of a packet is a lease: for a while after
// that packet was sent, this guest says no such thing. The host plays on only while its leases leave the
// successor short of a majority. A lease ends a second before its guest could speak, so the host has stopped
// by then.
#pragma once

#include <map>

#include "server/connections/session_table.hpp"

namespace shrapnel::server {

inline constexpr Duration lease = protocol::host_lost_after - 1s;

class Quorum {
public:
    // Call once a frame.
    void update(Time now, const SessionTable& sessions);
    // Whether the host has this guest's lease.
    bool holds(net::ConnectionId guest) const;

    // Call when every guest has been sent word that the successor is one no longer.
    void note_revocation_sent(const SessionTable& sessions);

    // Whether the successor and those of `voters` whose lease has run out are more than half of all, which
    // includes the host.
    bool successor_may_win(std::span<const net::ConnectionId> voters) const;
    // The same, but it also counts those who have not heard of the revocation, and so may still join in.
    bool successor_may_win_later(std::span<const net::ConnectionId> voters) const;

    // Forgets those who have left, unless they are among `voters`.
    void forget_all_but(std::span<const net::ConnectionId> voters);

private:
    struct Guest {
        net::Key key{};
        Time echoed{};
        // A guest who is back after an outage may have spoken just before. So the new lease counts only once
        // the contact has lasted for `report_binds_for`.
        std::optional<Time> steady_since{};
        bool present = true;
        bool lease_held = true;           // It stays as it was when the guest left.
        std::int64_t revocation_end = 0;  // Where that message ends in the guest's reliable stream.
        bool knows_revocation = true;
    };

    static void update_lease(Time now, Guest& guest, const net::Connection& connection);

    std::map<net::ConnectionId, Guest> guests_;
};

}  // namespace shrapnel::server
