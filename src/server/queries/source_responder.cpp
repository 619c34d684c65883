#include "server/queries/source_responder.hpp"

#include "protocol/admin/little_endian.hpp"

namespace shrapnel::server {
namespace {

namespace a2s = protocol::a2s;

// The best players come first, because not all may fit.
std::vector<a2s::Player> source_players_of(const ServerStatus& status) {
    std::vector<a2s::Player> players;
    players.reserve(status.players.size());
    for (const PlayerStatus& player : status.players) {
        const Duration connected_for = player.connection ? player.connection->connected_for : Duration{};
        players.push_back(
            {player.info.name, player.score.frags, static_cast<float>(seconds_in(connected_for))});
    }
    std::ranges::sort(players, std::greater{}, &a2s::Player::score);
    return players;
}

a2s::Rules source_rules_of(const ServerStatus& status) {
    a2s::Rules rules{{"sv_mode", row_of(status.mode).name},
                     {"players", std::to_string(status.people)},
                     {"protocol", std::to_string(protocol::version)}};
    rules.insert(rules.end(), status.public_settings.begin(), status.public_settings.end());
    return rules;
}

}  // namespace

// The result is odd and its top bit is clear. Clients send all ones to ask for a challenge, and some take
// zero to mean that there is none.
std::uint32_t SourceResponder::hash(const net::Address& address, std::int64_t salt) const {
    Bytes message{address.ip.begin(), address.ip.end()};
    protocol::put_number(message, static_cast<std::uint32_t>(salt));
    return protocol::number_at(net::hmac_sha256(secret_, message)) >> 1 | 1;
}

a2s::Info SourceResponder::info_of(const ServerStatus& status) const {
    const std::size_t players = status.people + status.bots;
    return {status.name, status.map, fmt::format("Shrapnel {}", row_of(status.mode).name),
            release_,    players,    std::max<std::size_t>(status.max_people, players),
            status.bots, dedicated_, status.has_password};
}

bool SourceResponder::answer(Context& context, const net::Address& from, const a2s::Query& query,
                             const ReadStatus& read_status) {
    using Kind = a2s::Query::Kind;
    // A challenge is a hash of the address and the time, so nothing is stored. It lasts for one or two
    // periods.
    const std::int64_t period = context.now.time_since_epoch() / 30s;
    const std::uint32_t challenge = hash(from, period);
    if (query.kind == Kind::challenge ||
        (query.challenge != challenge && query.challenge != hash(from, period - 1))) {
        if (!challenge_limit_.allow(context.now)) return false;
        context.outbox.push_back({from, net::Packet{a2s::challenge_answer(challenge)}});
        return true;
    }
    RateLimit& address_limit = address_limits_[hash(from.subscriber(), -1) / 2 % address_limits_.size()];
    if (*context.settings.max_per_ip > 0 && !address_limit.allow(context.now)) return false;
    if (!total_limit_.allow(context.now)) return false;

    const ServerStatus status = read_status(query.kind == Kind::players ? ServerStatus::Detail::with_players
                                                                        : ServerStatus::Detail::summary);
    Bytes bytes;
    if (query.kind == Kind::info) bytes = a2s::answer(info_of(status));
    if (query.kind == Kind::players)
        bytes = a2s::answer(std::span<const a2s::Player>{source_players_of(status)});
    if (query.kind == Kind::rules) bytes = a2s::answer(source_rules_of(status));
    context.outbox.push_back({from, net::Packet{bytes}});
    return true;
}

}  // namespace shrapnel::server
