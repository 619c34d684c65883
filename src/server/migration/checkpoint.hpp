// All that a successor needs to go on with a match, apart from the map.
#pragma once

#include "server/match/match_state.hpp"
#include "server/match/vote_count.hpp"
#include "server/settings.hpp"
#include "server/social/bans.hpp"
#include "server/social/mutes.hpp"

namespace shrapnel::server {

// One person in the match.
struct Seat {
    game::ActorId player{};
    net::Key key{};
    std::optional<net::Address> address{};  // As the host sees it. A browser has none, and nor has the host.
    std::int32_t rate = protocol::max_rate;
    bool votes = false;  // Whether this guest counts toward a majority. The host and the successor always do.

    void serialize(auto& stream) {
        protocol::player_field(stream, player);
        stream.bytes(key);
        stream.maybe(address, [&](net::Address& seen) { protocol::address_field(stream, seen); });
        stream.ranged(rate, protocol::min_rate, protocol::max_rate);
        stream.flag(votes);
    }
};

// Null if that player has no seat, or has another key.
const Seat* find_seat(std::span<const Seat> seats, game::ActorId player, const net::Key& key);

void date_field(auto& stream, Date& date) {
    constexpr std::int64_t max_seconds = std::int64_t{1} << 40;
    std::int64_t seconds = std::clamp<std::int64_t>(date.time_since_epoch().count(), 0, max_seconds);
    stream.ranged(seconds, 0, max_seconds);
    stream.store(date, Date{std::chrono::seconds{seconds}});
}

void ban_field(auto& stream, Ban& ban) {
    bool by_address = std::holds_alternative<Range>(ban.target);
    stream.flag(by_address);
    if (by_address) {
        Range range = std::holds_alternative<Range>(ban.target) ? std::get<Range>(ban.target) : Range{};
        protocol::address_field(stream, range.first);
        stream.ranged(range.bits, 0, range.first.family == net::Family::v6 ? 128 : 32);
        stream.store(ban.target, Range::around(range.first, range.bits));
    } else {
        stream.bytes(std::get<net::Key>(ban.target));
    }
    stream.text(ban.name, net::Close::max_text_bytes);
    stream.text(ban.reason, net::Close::max_text_bytes);
    stream.maybe(ban.ends, [&](Date& end) { date_field(stream, end); });
}

// Raise protocol::checkpoint_format with any change to these fields, or to those of the types that they hold.
struct Checkpoint {
    static constexpr std::size_t max_bytes = 1 << 20;
    static constexpr std::size_t max_bans = 256;  // The newest are kept.
    static constexpr std::size_t max_former_hosts = 16;

    bool hands_over = false;  // The host is leaving, and this is its exact state.
    Time written{};           // On the host's clocks, like all times and dates in here.
    Date date{};
    std::vector<Seat> seats{};
    std::vector<std::string> variables{};  // The values of `inherited_variables`, in their order.
    std::vector<Ban> bans{};
    Mutes mutes{};
    VoteCount vote{};
    std::size_t rotation_position = 0;
    std::vector<net::Key> former_hosts{};
    MatchState match{};

    void serialize(auto& stream) {
        constexpr std::size_t max_variables = 64;
        constexpr std::size_t max_value_bytes = 16384;
        stream.flag(hands_over);
        time_field(stream, written);
        date_field(stream, date);
        stream.list(seats, protocol::max_migrating_players);
        stream.list(variables, max_variables,
                    [&](std::string& value) { stream.text(value, max_value_bytes); });
        stream.list(bans, max_bans, [&](Ban& ban) { ban_field(stream, ban); });
        mutes.serialize(stream);
        vote.serialize(stream);
        stream.ranged(rotation_position, 0, max_value_bytes);
        stream.list(former_hosts, max_former_hosts, [&](net::Key& key) { stream.bytes(key); });
        match.serialize(stream);
    }

    // Whether it is safe to restore, although a stranger wrote it. `level` is the map that it names.
    Result<> check(const content::Level& level) const;
};

// The variables that belong to the match. The others belong to the host's machine: its port, its files and
// its other secrets.
std::vector<Variable*> inherited_variables(Settings& settings);
// A map list names only maps here, and never files. Both functions see to that, so that the host does not
// show its folders, and cannot make a successor read from its own.
std::vector<std::string> values_to_inherit(Settings settings);
Result<> inherit(Settings& settings, std::span<const std::string> values);

// A short hash of the state, by which the logs of two hosts can be compared.
std::string state_hash(const MatchState& state);

}  // namespace shrapnel::server
