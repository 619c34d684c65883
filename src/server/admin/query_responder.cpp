#include "server/admin/query_responder.hpp"

#include "protocol/admin/little_endian.hpp"
#include "server/server.hpp"

namespace shrapnel::server {
namespace {

namespace a2s = protocol::a2s;

// The best first, since not all may fit.
std::vector<a2s::Player> players_of(const Server& server, Time now) {
    std::vector<a2s::Player> players;
    const auto add = [&](const protocol::PlayerInfo& player, Duration stayed) {
        players.push_back({player.name, server.match().score(player.id).value_or(game::Score{}).frags,
                           static_cast<float>(seconds_in(stayed))});
    };
    for (const auto& [key, session] : server.sessions()) add(session.player(), now - session.joined_at());
    for (const auto& [id, player] : server.roster().players()) {
        if (player.role == protocol::PlayerRole::bot) add(player, {});
    }
    std::ranges::sort(players, std::greater{}, &a2s::Player::score);
    return players;
}

// By name, so that nothing private comes to be among them.
a2s::Rules rules_of(const Server& server) {
    const Settings& settings = server.settings();
    a2s::Rules rules{{"sv_mode", game::mode_names[index_of(server.match().stage().mode)]},
                     {"players", std::to_string(server.sessions().size())},
                     {"protocol", std::to_string(protocol::version)}};
    for (const Variable* variable : std::initializer_list<const Variable*>{
             &settings.max_players, &settings.bots, &settings.bot_fill, &settings.bot_skill,
             &settings.friendly_fire, &settings.frag_limit, &settings.time_limit, &settings.max_rewind,
             &settings.votes}) {
        rules.emplace_back(variable->about().name, variable->text());
    }
    return rules;
}

}  // namespace

std::uint32_t QueryResponder::hash(const net::Address& address, std::int64_t salt) const {
    Bytes message{address.ip.begin(), address.ip.end()};
    protocol::put_number(message, static_cast<std::uint32_t>(salt));
    // Clients send all ones to ask for a challenge, and some take a zero for none.
    return protocol::number_at(net::hmac_sha256(secret_, message)) >> 1 | 1;
}

a2s::Info QueryResponder::info(const Server& server) const {
    const protocol::MatchInfo match = server.match().info(server.settings());
    const std::size_t players = server.roster().players().size();
    return {match.server_name,
            match.map_name,
            fmt::format("Shrapnel {}", game::mode_names[index_of(match.mode)]),
            release_,
            players,
            std::max<std::size_t>(match.max_players, players),
            players - server.sessions().size(),
            dedicated_,
            !server.settings().password->empty()};
}

bool QueryResponder::answer(Time now, const net::Address& from, const a2s::Query& query, const Server& server,
                            net::Outbox& outbox) {
    using enum a2s::Query::Kind;
    const std::int64_t epoch = now.time_since_epoch() / 30s;
    const std::uint32_t current = hash(from, epoch);
    if (query.kind == challenge || (query.challenge != current && query.challenge != hash(from, epoch - 1))) {
        if (!challenges_.allow(now)) return false;
        outbox.push_back({from, net::Packet{a2s::challenge_answer(current)}});
        return true;
    }
    RateLimit& own = by_address_[hash(from.subscriber(), -1) / 2 % by_address_.size()];
    if ((*server.settings().max_per_ip > 0 && !own.allow(now)) || !all_.allow(now)) return false;

    Bytes bytes;
    if (query.kind == a2s::Query::Kind::info) bytes = a2s::answer(this->info(server));
    if (query.kind == players) bytes = a2s::answer(std::span<const a2s::Player>{players_of(server, now)});
    if (query.kind == rules) bytes = a2s::answer(rules_of(server));
    outbox.push_back({from, net::Packet{bytes}});
    return true;
}

}  // namespace shrapnel::server
