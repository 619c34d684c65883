#include "server/queries/source_responder.hpp"

#include "protocol/admin/little_endian.hpp"

namespace shrapnel::server {
namespace {

namespace a2s = protocol::a2s;

// Returns the players that fit in an answer, the best first.
//
// A2S has no mark for a bot. GameDig takes the number of bots from the info, and picks that many players:
// first those whose time is -1, and then those with the longest times. So a bot's time is -1, and no bot is
// left out while a person is listed, or that person would be taken for it.
std::vector<a2s::Player> source_players_of(const ServerStatus& status) {
    constexpr float bot_seconds = -1;
    std::vector<a2s::Player> players;
    players.reserve(status.players.size());
    for (const PlayerStatus& player : status.players) {
        const float seconds = player.connection
                                  ? static_cast<float>(seconds_in(player.connection->connected_for))
                                  : bot_seconds;
        players.push_back({.name = player.info.name, .score = player.score.frags, .seconds = seconds});
    }
    std::ranges::sort(players, std::greater{}, [](const a2s::Player& player) {
        const bool is_bot = player.seconds < 0;
        return std::pair{is_bot, player.score};
    });
    players.resize(a2s::count_that_fit(players));
    std::ranges::sort(players, std::greater{}, &a2s::Player::score);
    return players;
}

a2s::Rules source_rules_of(const ServerStatus& status) {
    const std::size_t unlisted = status.players.size() - source_players_of(status).size();
    a2s::Rules rules{{"sv_mode", row_of(status.mode).name},
                     {"players", std::to_string(status.people)},
                     {"bots", std::to_string(status.bots)},
                     {"players_not_listed", std::to_string(unlisted)},
                     {"protocol", std::to_string(protocol::oldest_version)}};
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

    const ServerStatus status = read_status(query.kind == Kind::info ? ServerStatus::Detail::summary
                                                                     : ServerStatus::Detail::with_players);
    Bytes bytes;
    if (query.kind == Kind::info) bytes = a2s::answer(info_of(status));
    if (query.kind == Kind::players)
        bytes = a2s::answer(std::span<const a2s::Player>{source_players_of(status)});
    if (query.kind == Kind::rules) bytes = a2s::answer(source_rules_of(status));
    context.outbox.push_back({from, net::Packet{bytes}});
    return true;
}

}  // namespace shrapnel::server
