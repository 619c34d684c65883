// The messages of the reliable stream. The receiver must sanitise any text before showing it.
#pragma once

#include <string>
#include <variant>

#include "game/modes/mode_table.hpp"
#include "game/world.hpp"
#include "net/connection/connection.hpp"
#include "net/crypto/primitives.hpp"
#include "protocol/fields.hpp"
#include "protocol/match_info.hpp"
#include "protocol/migration.hpp"
#include "protocol/night.hpp"
#include "protocol/permissions.hpp"

namespace shrapnel::protocol {

// The code in a net::Close.
enum class DisconnectCode : std::uint8_t {
    left,
    wrong_password,
    full,
    address_limit,
    kicked,
    shut_down,
    misbehaved,
    replaced,
    timed_out,
    too_many_tries,
    busy,
    banned,
    moved,  // The text is a HostAddress.
    // A client that does not know a code shows its text, so these two have a whole sentence.
    restarting,
    members_only
};

// A message's type, and then the fields of that type.
template <typename Message>
void message_field(auto& stream, Message& message, std::uint16_t connection_version) {
    stream.one_of(message.content,
                  [&](std::size_t& type) { Message::type_field(stream, type, connection_version); });
}

// A client's first Profile is its request to join. Later ones change its name, colour or rate.
struct Profile {
    std::string name;
    std::uint8_t color = 0;
    std::int32_t rate = max_rate;  // The most bytes per second that the client wants to receive.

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
    bool to_team = false;

    bool operator==(const Say&) const = default;
    void serialize(auto& stream) {
        stream.text(text, max_chat_bytes);
        stream.flag(to_team);
    }
};

// Team::none asks to play on any team.
struct TeamChoice {
    bool watch = false;
    game::Team team{};

    // By the word that commands use for it.
    static std::optional<TeamChoice> named(std::string_view word) {
        if (word == "red" || word == "blue")
            return TeamChoice{.team = word == "red" ? game::Team::red : game::Team::blue};
        if (word == "spectate" || word == "play") return TeamChoice{.watch = word == "spectate"};
        return std::nullopt;
    }

    bool operator==(const TeamChoice&) const = default;
    void serialize(auto& stream) {
        stream.flag(watch);
        team_field(stream, team);
    }
};

// `yes` and `no` cast a vote. The other kinds call a new vote on `subject`.
struct Vote {
    enum class Kind : std::uint8_t { yes, no, map, mode, kick };

    Kind kind{};
    std::string subject{};

    bool operator==(const Vote&) const = default;
    void serialize(auto& stream) {
        stream.choice(kind, Kind::kick);
        stream.text(subject, max_title_bytes);
    }
};

// A console line for the server to run. A player who relies on their role proves the empty password.
struct Rcon {
    net::Key proof{};
    std::string line;

    // The proof is bound to the handshake, so it cannot be replayed on another connection.
    static net::Key proof_of(std::string_view password, const net::Key& handshake_hash) {
        return net::hmac_sha256(handshake_hash, bytes_of(password));
    }

    bool operator==(const Rcon&) const = default;
    void serialize(auto& stream) {
        stream.bytes(proof);
        stream.text(line, max_chat_bytes);
    }
};

struct AskStats {
    static constexpr std::size_t max_bytes = 64;
    enum class Kind : std::uint8_t { top, player, matches };

    Kind kind{};
    std::string who{};  // A name or a key; empty for the sender's own statistics.

    bool operator==(const AskStats&) const = default;
    void serialize(auto& stream) {
        stream.choice(kind, Kind::matches);
        stream.text(who, max_bytes);
    }
};

struct ClientMessage {
    std::variant<Profile, PasswordAnswer, Ready, Say, TeamChoice, Vote, Rcon, AskStats, HostOffer, OpenPath,
                 OpenStandbyLink, Introduce, MapPick, MarkPlace>
        content;
    std::uint16_t version = protocol::version;  // That of its connection. It does not travel.

    static void type_field(auto& stream, std::size_t& type, std::uint16_t connection_version) {
        stream.ranged(type, 0, connection_version == 2 ? 7 : UINT8_MAX);
    }

    bool operator==(const ClientMessage&) const = default;
    void serialize(auto& stream) { message_field(stream, *this, version); }
};

// The server speaks first, so it is CPace's initiator.
struct PasswordChallenge {
    net::Key share{};

    bool operator==(const PasswordChallenge&) const = default;
    void serialize(auto& stream) { stream.bytes(share); }
};

struct Welcome {
    game::ActorId id{};
    std::optional<net::Key> proof;  // Proves that the server knows the password too.

    bool operator==(const Welcome&) const = default;
    void serialize(auto& stream) {
        player_field(stream, id);
        stream.maybe(proof, [&](net::Key& key) { stream.bytes(key); });
    }
};

enum class PlayerRole : std::uint8_t { guest, host, bot };

// Sent when a player joins or any of these fields changes.
struct PlayerInfo {
    game::ActorId id{};
    std::string name;
    std::uint8_t color = 0;
    PlayerRole role = PlayerRole::guest;
    bool ready = false;
    bool wants_to_watch = false;
    std::optional<game::Team> team{};  // Absent for a spectator, by choice or because the match is full.
    bool muted = false;
    bool downloading = false;  // The player is still downloading the map.

    bool operator==(const PlayerInfo&) const = default;
    void serialize(auto& stream) {
        player_field(stream, id);
        stream.text(name, max_name_bytes);
        stream.ranged(color, 0, colors - 1);
        stream.choice(role, PlayerRole::bot);
        stream.flag(ready);
        stream.flag(wants_to_watch);
        stream.maybe(team, [&](game::Team& side) { team_field(stream, side); });
        stream.flag(muted);
        stream.flag(downloading);
    }
};

struct PlayerLeft {
    game::ActorId id{};

    bool operator==(const PlayerLeft&) const = default;
    void serialize(auto& stream) { player_field(stream, id); }
};

struct PlayerScore {
    game::ActorId id{};
    game::Score score;

    bool operator==(const PlayerScore&) const = default;
    void serialize(auto& stream) {
        player_field(stream, id);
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
        player_field(stream, id);
        stream.ranged(ms, 0, max_ms);
    }
};

// Reports the death of a player. The killer may be any actor.
struct Kill {
    game::ActorId killer{};
    game::ActorId victim{};
    game::Weapon weapon{};

    bool operator==(const Kill&) const = default;
    void serialize(auto& stream) {
        actor_field(stream, killer);
        player_field(stream, victim);
        weapon_field(stream, weapon);
    }
};

struct Chat {
    std::optional<game::ActorId> from;  // Absent for a message from the server.
    std::string text;
    bool to_team = false;

    bool operator==(const Chat&) const = default;
    void serialize(auto& stream) {
        stream.maybe(from, [&](game::ActorId& id) { player_field(stream, id); });
        stream.text(text, max_chat_bytes);
        stream.flag(to_team);
    }
};

// Totals for a client whose roster holds only some of the players. All are zero while its roster is complete.
struct PlayerCounts {
    std::int32_t playing = 0;
    std::int32_t watching = 0;
    std::int32_t own_place = 0;  // The client's rank in its team, from 1.

    bool operator==(const PlayerCounts&) const = default;
    void serialize(auto& stream) {
        for (std::int32_t* number : {&playing, &watching, &own_place})
            stream.ranged(*number, 0, game::max_players);
    }
};

// The current vote, sent whenever it changes. An empty text means that there is none.
struct VoteInfo {
    std::string text;
    std::int32_t yes = 0;
    std::int32_t no = 0;
    std::int32_t needed = 0;
    std::int32_t seconds_left = 0;

    bool operator==(const VoteInfo&) const = default;
    void serialize(auto& stream) {
        stream.text(text, max_chat_bytes);
        for (std::int32_t* number : {&yes, &no, &needed, &seconds_left})
            stream.small(*number, 2, game::max_players);
    }
};

// A line of console output, in reply to Rcon or AskStats.
struct Answer {
    std::string text;

    bool operator==(const Answer&) const = default;
    void serialize(auto& stream) { stream.text(text, max_chat_bytes); }
};

struct ServerMessage {
    std::variant<PasswordChallenge, Welcome, MatchInfo, PlayerInfo, PlayerLeft, PlayerScore, PlayerPing, Kill,
                 Chat, RoundInfo, PlayerCounts, VoteInfo, Answer, SuccessorInfo, NewHost, Pause, PlayerStats,
                 Awards, Tally, MapBallot, PlaceMarked, FlagReturned, Permissions>
        content;

    // Protocol 2's types keep their four bits, so that a message is coded once for all clients. The last
    // value says that a byte follows, which is added to it.
    static void type_field(auto& stream, std::size_t& type, std::uint16_t /*connection_version*/) {
        constexpr std::size_t escape = 15;
        std::size_t first = std::min(type, escape);
        stream.ranged(first, 0, escape);
        std::size_t beyond = first == escape ? std::max(type, escape) - escape : 0;
        if (first == escape) stream.ranged(beyond, 0, UINT8_MAX);
        stream.store(type, first + beyond);
    }

    bool operator==(const ServerMessage&) const = default;
    void serialize(auto& stream) { message_field(stream, *this, version); }
};

// Whether the bytes are a message from a later release, which is to be skipped.
template <typename Message>
bool is_unknown(ByteView bytes, std::uint16_t connection_version) {
    net::BitReader reader{bytes};
    std::size_t type = 0;
    Message::type_field(reader, type, connection_version);
    return connection_version > 2 && type >= std::variant_size_v<decltype(Message::content)>;
}

inline std::optional<ClientMessage> decode_client_message(ByteView bytes, std::uint16_t connection_version) {
    ClientMessage message{.content = {}, .version = connection_version};
    if (!net::decode_into(bytes, message)) return std::nullopt;
    return message;
}

// Only a message that the connection's version has may be sent.
inline void send_to_server(net::Connection& connection, ClientMessage message) {
    message.version = connection.protocol();
    connection.send_message(net::encode(message));
}

}  // namespace shrapnel::protocol
