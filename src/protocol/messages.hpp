// The messages of the reliable channel. Whoever receives a text cleans it before showing it.
#pragma once

#include <string>
#include <variant>

#include "game/tuning.hpp"
#include "net/crypto/primitives.hpp"
#include "protocol/fields.hpp"

namespace shrapnel::protocol {

// The code in a net::Close.
enum class Farewell : std::uint8_t {
    left,
    wrong_password,
    full,
    address_limit,
    kicked,
    shut_down,
    misbehaved,
    replaced,
    timed_out
};

// A client's first message asks to join; later ones change its looks.
struct Profile {
    std::string name;
    std::uint8_t color = 0;
    std::int32_t rate = max_rate;  // The most it wants to be sent.

    bool operator==(const Profile&) const = default;
    void serialize(auto& stream) {
        stream.text(name, max_name_bytes);
        stream.ranged(color, 0, colors - 1);
        stream.ranged(rate, min_rate, max_rate);
    }
};

struct PasswordAnswer {
    net::Key share{};
    net::Key proof{};

    bool operator==(const PasswordAnswer&) const = default;
    void serialize(auto& stream) {
        stream.bytes(share);
        stream.bytes(proof);
    }
};

struct Ready {
    bool ready = false;

    bool operator==(const Ready&) const = default;
    void serialize(auto& stream) { stream.flag(ready); }
};

struct Say {
    std::string text;

    bool operator==(const Say&) const = default;
    void serialize(auto& stream) { stream.text(text, max_chat_bytes); }
};

struct ClientMessage {
    std::variant<Profile, PasswordAnswer, Ready, Say> content;

    bool operator==(const ClientMessage&) const = default;
    void serialize(auto& stream) { stream.one_of(content); }
};

// The server speaks first, so it is CPace's initiator.
struct PasswordChallenge {
    net::Key share{};

    bool operator==(const PasswordChallenge&) const = default;
    void serialize(auto& stream) { stream.bytes(share); }
};

struct Welcome {
    game::ActorId id{};
    std::optional<net::Key> proof;  // That the server knows the password too.

    bool operator==(const Welcome&) const = default;
    void serialize(auto& stream) {
        actor_field(stream, id);
        stream.maybe(proof, [&](net::Key& key) { stream.bytes(key); });
    }
};

enum class Phase : std::uint8_t { room, playing, results };

// Sent whole whenever a part changes. A new `match` means a new world, with every score at zero.
struct MatchInfo {
    MatchId match = 0;
    Phase phase = Phase::room;
    std::string server_name;
    std::string map_name;
    std::array<std::uint8_t, 16> map_hash{};
    game::Tuning tuning;
    std::int32_t max_players = 1;
    std::int32_t frag_limit = 0;
    std::int32_t time_limit_minutes = 0;
    Tick now;
    std::optional<Tick> phase_ends;
    std::optional<game::ActorId> winner;

    bool operator==(const MatchInfo&) const = default;
    void serialize(auto& stream) {
        stream.whole(match);
        stream.choice(phase, Phase::results);
        stream.text(server_name, max_title_bytes);
        stream.text(map_name, max_title_bytes);
        stream.bytes(map_hash);
        auto field = [&](const char*, std::int32_t& value, std::int32_t min, std::int32_t max) {
            stream.ranged(value, min, max);
        };
        tuning.sections([&](const char*, auto& section) { section.fields(field); });
        stream.ranged(max_players, 1, game::max_players);
        stream.ranged(frag_limit, 0, 1000);
        stream.ranged(time_limit_minutes, 0, 1440);
        tick_field(stream, now);
        stream.maybe(phase_ends, [&](Tick& tick) { tick_field(stream, tick); });
        stream.maybe(winner, [&](game::ActorId& id) { actor_field(stream, id); });
    }
};

enum class Standing : std::uint8_t { guest, host, bot };

// Somebody joined or changed.
struct PlayerInfo {
    game::ActorId id{};
    std::string name;
    std::uint8_t color = 0;
    Standing standing = Standing::guest;
    bool ready = false;

    bool operator==(const PlayerInfo&) const = default;
    void serialize(auto& stream) {
        actor_field(stream, id);
        stream.text(name, max_name_bytes);
        stream.ranged(color, 0, colors - 1);
        stream.choice(standing, Standing::bot);
        stream.flag(ready);
    }
};

struct PlayerLeft {
    game::ActorId id{};

    bool operator==(const PlayerLeft&) const = default;
    void serialize(auto& stream) { actor_field(stream, id); }
};

struct PlayerScore {
    game::ActorId id{};
    game::Score score;

    bool operator==(const PlayerScore&) const = default;
    void serialize(auto& stream) {
        actor_field(stream, id);
        stream.small(score.frags, 3, INT32_MAX);
        stream.small(score.deaths, 3, INT32_MAX);
    }
};

struct PlayerPing {
    static constexpr int max_ms = 999;
    game::ActorId id{};
    std::int32_t ms = 0;

    bool operator==(const PlayerPing&) const = default;
    void serialize(auto& stream) {
        actor_field(stream, id);
        stream.ranged(ms, 0, max_ms);
    }
};

struct Kill {
    game::ActorId killer{};
    game::ActorId victim{};

    bool operator==(const Kill&) const = default;
    void serialize(auto& stream) {
        actor_field(stream, killer);
        actor_field(stream, victim);
    }
};

struct Chat {
    std::optional<game::ActorId> from;  // None is the server.
    std::string text;

    bool operator==(const Chat&) const = default;
    void serialize(auto& stream) {
        stream.maybe(from, [&](game::ActorId& id) { actor_field(stream, id); });
        stream.text(text, max_chat_bytes);
    }
};

struct ServerMessage {
    std::variant<PasswordChallenge, Welcome, MatchInfo, PlayerInfo, PlayerLeft, PlayerScore, PlayerPing, Kill,
                 Chat>
        content;

    bool operator==(const ServerMessage&) const = default;
    void serialize(auto& stream) { stream.one_of(content); }
};

}  // namespace shrapnel::protocol
