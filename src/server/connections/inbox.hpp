// The players' datagrams that have arrived and have not been read. They are decrypted and parsed together,
// which lets the workers share them, and lets the CPU load many clients' state at once.
#pragma once

#include "server/connections/map_uploads.hpp"
#include "server/connections/session_table.hpp"

namespace shrapnel::server {

class Inbox {
public:
    struct Parts {
        Context& context;
        Workers& workers;
        const SessionTable& sessions;
        MapUploads& uploads;
        Match& match;
    };

    explicit Inbox(const Parts& parts);

    void add(Time arrived, net::ConnectionId connection, const net::Datagram& datagram);
    // If so, call `read` before adding more.
    bool full() const;
    // Hands each datagram to its session. Those of one session keep their order.
    void read(const FrameClock& clock);

private:
    struct Arrival {
        Time time;
        net::ConnectionId connection = 0;
        net::Address peer;
        std::uint32_t start = 0;  // In `bytes_`.
        std::uint32_t size = 0;
        // Set while reading, if the datagram has one. All downloads share a budget, so no worker takes it.
        Bytes map_ack{};
    };

    void read_share(Worker& worker, const FrameClock& clock, std::uint32_t share, std::uint32_t shares);
    void read_one(Worker& worker, const FrameClock& clock, Arrival& arrival, Session& session);

    Parts parts_;
    std::vector<Arrival> arrivals_;
    Bytes bytes_;
};

}  // namespace shrapnel::server
