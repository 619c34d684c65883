#include "app/server/parallel_sender.hpp"

#include <algorithm>

namespace shrapnel::app {

void ParallelSender::send(net::Outbox& outbox) {
    if (outbox.empty()) return;
    const net::Address& first = outbox.front().peer;
    const auto goes_the_same_way = [&](const net::Datagram& datagram) {
        return same_route(datagram.peer, first);
    };
    net::Transport* transport = transports_.route_to(first);
    net::SendResult result;
    if (!has_waiting_ && transport && transport->sends_in_parallel())
        result = transport->send_all({outbox.begin(), std::ranges::find_if_not(outbox, goes_the_same_way)});
    outbox.erase(outbox.begin(), outbox.begin() + static_cast<std::ptrdiff_t>(result.taken));
    if (outbox.empty() && result.failed == 0) return;

    const std::scoped_lock lock{mutex_};
    failed_sends_ += result.failed;
    transports_.send(outbox);
}

}  // namespace shrapnel::app
