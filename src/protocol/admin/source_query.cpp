#include "protocol/admin/source_query.hpp"

#include "protocol/admin/little_endian.hpp"

namespace shrapnel::protocol::a2s {
namespace {

constexpr std::uint32_t single_packet_header = UINT32_MAX;

Bytes start(char kind) {
    Bytes bytes;
    put_number(bytes, single_packet_header);
    bytes.push_back(static_cast<std::uint8_t>(kind));
    return bytes;
}

std::uint8_t count_of(std::size_t count) {
    return static_cast<std::uint8_t>(std::min(count, max_players));
}

}  // namespace

std::optional<Query> parse_query(ByteView bytes) {
    if (bytes.size() < 9 || number_at(bytes) != single_packet_header || bytes[4] < 'T' || bytes[4] > 'W')
        return std::nullopt;
    Query query{Query::Kind{bytes[4]}};
    ByteView rest = bytes.subspan(5);
    if (query.kind == Query::Kind::info) {
        constexpr std::string_view greeting{"Source Engine Query\0", 20};
        if (rest.size() < greeting.size() ||
            !std::ranges::equal(rest.first(greeting.size()), bytes_of(greeting)))
            return std::nullopt;
        rest = rest.subspan(greeting.size());
    }
    if (rest.size() >= 4) query.challenge = number_at(rest);
    return query;
}

Bytes challenge_answer(std::uint32_t challenge) {
    Bytes bytes = start('A');
    put_number(bytes, challenge);
    return bytes;
}

Bytes answer(const Info& info) {
    constexpr std::uint8_t network_version = 17;
    Bytes bytes = start('I');
    bytes.push_back(network_version);
    for (const std::string& text : {info.name, info.map, std::string{"shrapnel"}, info.game})
        put_text(bytes, text);
    put_number(bytes, 0, 2);  // The Steam application id: none.
    for (const std::size_t count : {info.players, info.max_players, info.bots})
        bytes.push_back(count_of(count));
    append(bytes, bytes_of(info.dedicated ? "dl" : "ll"));
    put_number(bytes, info.locked ? 1 : 0, 2);  // The second byte says that there is no anti-cheat.
    put_text(bytes, info.version);
    return bytes;
}

std::size_t count_that_fit(std::span<const Player> players) {
    constexpr std::size_t header_bytes = 6;
    constexpr std::size_t player_overhead = 10;
    std::size_t count = 0;
    for (std::size_t bytes = header_bytes; count < players.size(); ++count) {
        bytes += player_overhead + players[count].name.size();
        if (bytes > net::max_datagram_bytes) break;
    }
    return count;
}

Bytes answer(std::span<const Player> players) {
    const std::span<const Player> listed = players.first(count_that_fit(players));
    Bytes bytes = start('D');
    bytes.push_back(count_of(listed.size()));
    for (std::uint8_t index = 0; const Player& player : listed) {
        bytes.push_back(index++);
        put_text(bytes, player.name);
        put_number(bytes, static_cast<std::uint32_t>(player.score));
        put_number(bytes, std::bit_cast<std::uint32_t>(player.seconds));
    }
    return bytes;
}

Bytes answer(const Rules& rules) {
    Bytes bytes = start('E');
    put_number(bytes, static_cast<std::uint32_t>(rules.size()), 2);
    for (const auto& [name, value] : rules) {
        put_text(bytes, name);
        put_text(bytes, value);
    }
    return bytes;
}

}  // namespace shrapnel::protocol::a2s
