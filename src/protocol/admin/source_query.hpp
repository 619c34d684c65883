// The status queries of Source servers: A2S_INFO, A2S_PLAYER and A2S_RULES.
#pragma once

#include "net/datagram.hpp"

namespace shrapnel::protocol::a2s {

// The protocol's player counts are single bytes.
inline constexpr std::size_t max_players = 255;

struct Query {
    enum class Kind : std::uint8_t { info = 'T', players = 'U', rules = 'V', challenge = 'W' };

    Kind kind = Kind::info;
    std::optional<std::uint32_t> challenge;
};

struct Info {
    std::string name;
    std::string map;
    std::string game;
    std::string version;
    std::size_t players = 0;  // Including bots.
    std::size_t max_players = 0;
    std::size_t bots = 0;
    bool dedicated = false;
    bool locked = false;
};

struct Player {
    std::string name;
    std::int32_t score = 0;
    float seconds = 0;
};

using Rules = std::vector<std::pair<std::string, std::string>>;

// No valid query is shorter than the challenge that answers it, so a forged query is not amplified.
std::optional<Query> parse_query(ByteView bytes);

Bytes challenge_answer(std::uint32_t challenge);
Bytes answer(const Info& info);
// How many of `players`, from the first on, fit one datagram.
std::size_t count_that_fit(std::span<const Player> players);
// Lists only those that fit, because tools disagree on how to read a split answer.
Bytes answer(std::span<const Player> players);
Bytes answer(const Rules& rules);

}  // namespace shrapnel::protocol::a2s
