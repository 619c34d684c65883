#include "server/admin/beacon.hpp"

#include "server/server.hpp"

namespace shrapnel::server {

bool Beacon::ask(Time arrived, const net::Address& from, const protocol::Probe& probe) {
    const std::size_t hash = std::hash<std::string_view>{}(text_of(from.subscriber().ip));
    if (!by_address_[hash % by_address_.size()].allow(arrived) || !limit_.allow(arrived)) return false;
    waiting_.push_back({arrived, from, probe.token});
    return true;
}

void Beacon::answer(Time now, const Server& server, net::Outbox& outbox) {
    if (waiting_.empty()) return;
    const protocol::MatchInfo match = server.match().info(server.settings());
    protocol::Status status{.instance = instance_,
                            .protocol = version_.protocol,
                            .release = version_.release.substr(0, protocol::Status::max_word_bytes),
                            .name = match.server_name,
                            .map = match.map_name,
                            .mode = game::mode_names[index_of(match.mode)],
                            .players = static_cast<std::uint16_t>(server.sessions().size()),
                            .max_players = static_cast<std::uint16_t>(match.max_players),
                            .locked = !server.settings().password->empty()};
    for (const Question& question : waiting_) {
        status.token = question.token;
        status.held_ms = static_cast<std::uint8_t>(
            std::clamp<std::int64_t>(milliseconds_in(now - question.arrived), 0, UINT8_MAX));
        outbox.push_back({question.from, net::pack(status)});
    }
    waiting_.clear();
}

}  // namespace shrapnel::server
