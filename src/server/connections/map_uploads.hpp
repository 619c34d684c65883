// Sends the map to the clients that ask for it. Each upload has its own congestion control, and together they
// keep to sv_map_rate.
#pragma once

#include "content/level.hpp"
#include "net/bulk/sender.hpp"
#include "net/connection/connection.hpp"
#include "server/context.hpp"

namespace shrapnel::server {

class MapUploads {
public:
    // Uploads of any other map end.
    void offer(content::LevelPtr level);
    // A client's first BulkAck starts its upload. Returns false if `ack` cannot be decoded. One for another
    // map is only late, and is ignored.
    bool receive(Time now, net::Connection& from, ByteView ack);
    // Call before the connection is destroyed.
    void forget(const net::Connection& connection);
    // Whoever asked first is served first, because it is better that some play than that all wait. A client's
    // turn ends after twice the map's size, so that nobody can hold it by never finishing.
    void update(Context& context);

    bool busy() const { return !uploads_.empty(); }
    bool serves(const net::Connection& connection) const;

private:
    struct Upload {
        net::Connection* to = nullptr;
        std::uint8_t attempt = 0;
        net::BulkSender sender;
        Time last_heard;
        std::size_t sent_in_turn = 0;
    };

    content::LevelPtr level_;
    std::vector<Upload> uploads_;
    Time next_send_ = Time::min();  // The earliest time at which sv_map_rate allows another datagram.
};

}  // namespace shrapnel::server
