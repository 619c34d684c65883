// Sends the map to those who ask for it. Each stream has its own pace, and together they have a budget.
#pragma once

#include "content/level.hpp"
#include "net/bulk/sender.hpp"
#include "net/connection/connection.hpp"

namespace shrapnel::server {

class MapUploads {
public:
    // Streams of another map end.
    void offer(content::LevelPtr level);
    // False if it is no receipt. One for another map is only late.
    bool receive(Time now, net::Connection& from, ByteView ack);
    void forget(const net::Connection& connection);
    // Who asked first is served first: it is better that some play than that all wait. A turn ends
    // after twice the map's size, so that nobody can hold it by never finishing.
    void update(Time now, std::int64_t bytes_per_second, net::Outbox& outbox);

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
    Time paid_until_ = Time::min();
};

}  // namespace shrapnel::server
