// What the arguments of a moderator's command mean: a player, a range of addresses, or a length of time.
#pragma once

#include "game/components.hpp"
#include "server/social/bans.hpp"

namespace shrapnel::server {

// The statistics show a key by this many digits, and no fewer name a player.
inline constexpr std::size_t key_prefix_digits = 8;

// Somebody who is on the server, or whom the database remembers.
struct KnownPlayer {
    net::Key key{};
    std::string name{};  // Empty for a key that has never been seen.
    std::optional<net::Address> address{};
    std::optional<game::ActorId> id{};  // Set while they are here.

    // "Ann (player 3)", or "Ann (key 0a1b2c3d)" for somebody who has left.
    std::string text() const;
};

std::string key_prefix(const net::Key& key);
// A whole key counts too.
bool is_key_prefix(std::string_view text);
bool has_prefix(const net::Key& key, std::string_view prefix);

// Those among `candidates` whose key starts with `text`, or who have it as their name. Of several with one
// key only the first is returned.
std::vector<KnownPlayer> players_named(std::string_view text, std::span<const KnownPlayer> candidates);
// The one of those. It fails if there are several, or none, unless `text` is a whole key.
Result<KnownPlayer> pick_player(std::string_view text, std::span<const KnownPlayer> candidates);

// Takes minutes, or a number with a unit: 90s, 30m, 12h, 7d, 2w. Zero stands for ever.
Result<std::chrono::seconds> parse_length(std::string_view text);

}  // namespace shrapnel::server
