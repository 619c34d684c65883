#include "server/queries/discovery_responder.hpp"

namespace shrapnel::server {

bool DiscoveryResponder::receive(Time arrived, const net::Address& from, const protocol::Probe& probe) {
    const std::size_t hash = std::hash<std::string_view>{}(text_of(from.subscriber().ip));
    if (!address_limits_[hash % address_limits_.size()].allow(arrived) || !total_limit_.allow(arrived))
        return false;
    pending_.push_back({.arrived = arrived, .from = from, .token = probe.token});
    return true;
}

void DiscoveryResponder::answer_pending(Time now, const ServerStatus& server, net::Outbox& outbox) {
    protocol::Status status{.instance = instance_,
                            .protocol = version_.oldest_protocol,
                            .release = version_.release.substr(0, protocol::Status::max_word_bytes),
                            .name = server.name,
                            .map = server.map,
                            .mode = row_of(server.mode).name,
                            .players = static_cast<std::uint16_t>(server.people),
                            .max_players = static_cast<std::uint16_t>(server.max_people),
                            .locked = server.has_password};
    for (const PendingProbe& probe : pending_) {
        status.token = probe.token;
        status.held_ms = static_cast<std::uint8_t>(
            std::clamp<std::int64_t>(milliseconds_in(now - probe.arrived), 0, UINT8_MAX));
        outbox.push_back({probe.from, net::pack(status)});
    }
    pending_.clear();
}

}  // namespace shrapnel::server
