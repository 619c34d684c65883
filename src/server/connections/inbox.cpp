#include "server/connections/inbox.hpp"

#include "server/connections/client_prefetch.hpp"

namespace shrapnel::server {
namespace {

// Both hold a frame of a full server's input. Memory that is reserved and never used costs nothing.
constexpr std::size_t max_arrivals = 2 * std::size_t{game::max_players};
constexpr std::size_t max_arrived_bytes = 64 * max_arrivals;

}  // namespace

Inbox::Inbox(const Parts& parts) : parts_{parts} {
    arrivals_.reserve(max_arrivals);
    bytes_.reserve(max_arrived_bytes);
}

void Inbox::add(Time arrived, net::ConnectionId connection, const net::Datagram& datagram) {
    arrivals_.push_back({.time = arrived,
                         .connection = connection,
                         .peer = datagram.peer,
                         .start = static_cast<std::uint32_t>(bytes_.size()),
                         .size = static_cast<std::uint32_t>(datagram.packet.size())});
    append(bytes_, datagram.packet.view());
}

bool Inbox::full() const {
    return arrivals_.size() == max_arrivals || bytes_.size() + net::max_datagram_bytes > max_arrived_bytes;
}

void Inbox::read(const FrameClock& clock) {
    if (arrivals_.empty()) return;
    parts_.context.timer.begin(FramePhase::decode);
    // The sessions are divided into shares. There are more of those than threads, so a late thread takes
    // fewer.
    const std::size_t threads = parts_.workers.count_for(std::min(arrivals_.size(), parts_.sessions.size()));
    const auto shares = static_cast<std::uint32_t>(threads == 1 ? 1 : std::bit_ceil(4 * threads));
    const auto work = [&](Worker& worker, std::size_t share) {
        read_share(worker, clock, static_cast<std::uint32_t>(share), shares);
    };
    parts_.workers.run(threads, shares, std::cref(work));

    for (const Arrival& arrival : arrivals_) {
        if (arrival.map_ack.empty()) continue;
        net::Connection& connection = parts_.sessions.find(arrival.connection)->connection();
        if (!parts_.uploads.receive(arrival.time, connection, arrival.map_ack))
            ++parts_.context.counters.refused;
    }
    arrivals_.clear();
    bytes_.clear();
}

// Connection ids are random, so their low bits divide the sessions evenly. `shares` is a power of two.
void Inbox::read_share(Worker& worker, const FrameClock& clock, std::uint32_t share, std::uint32_t shares) {
    for (auto next = arrivals_.begin(); next != arrivals_.end();) {
        BoundedList<Arrival*, clients_per_batch> batch;
        BoundedList<Session*, clients_per_batch> senders;
        for (; next != arrivals_.end() && batch.size() < clients_per_batch; ++next) {
            if ((next->connection & (shares - 1)) != share) continue;
            Session* sender = parts_.sessions.find(next->connection);
            if (!sender) continue;
            batch.push_back(&*next);
            senders.push_back(sender);
        }
        prefetch_for_receiving(senders);
        for (std::size_t index = 0; index < batch.size(); ++index)
            read_one(worker, clock, *batch[index], *senders[index]);
    }
}

void Inbox::read_one(Worker& worker, const FrameClock& clock, Arrival& arrival, Session& session) {
    const net::Datagram datagram{arrival.peer,
                                 net::Packet{ByteView{bytes_}.subspan(arrival.start, arrival.size)}};
    worker.now = arrival.time;
    const bool accepted = session.receive(worker, datagram, parts_.match, clock);
    Bytes map_ack = session.connection().take_bulk();
    if (!accepted) {
        ++worker.counters.refused;
    } else if (!map_ack.empty()) {
        arrival.map_ack = std::move(map_ack);
    }
}

}  // namespace shrapnel::server
