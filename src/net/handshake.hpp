// The datagrams that open a connection. Each starts with a byte for its kind; numbers are big-endian.
//
//   client                             server
//   Hello (token, version)        ->
//                                 <-   Challenge (cookie), or OtherVersion; the server keeps nothing
//   Opening (cookie, Noise 1)     ->
//                                 <-   Reply (Noise 2, holding the connection id)
//   Finish (cookie, Noise 3)      ->
//
// The client repeats its last datagram until the next arrives. No answer is larger than its request.
#pragma once

#include <string>

#include "net/crypto/primitives.hpp"
#include "net/datagram.hpp"

namespace shrapnel::net {

// Any two kinds differ in at least two bits, so one flipped bit cannot turn one into another. 0xff is
// reserved for the status queries of other protocols.
enum class Kind : std::uint8_t {
    hello = 0x53,
    other_version = 0x56,
    challenge = 0x63,
    opening = 0x65,
    reply = 0x66,
    finish = 0x69,
    sealed = 0x6a,
    probe = 0x71,
    status = 0x72,
    punch = 0x74,
};

struct Version {
    std::uint16_t protocol = 0;
    std::string release;
    std::uint16_t oldest_protocol = protocol;  // Every one from this to `protocol` is spoken.

    bool speaks(std::uint16_t other) const { return other >= oldest_protocol && other <= protocol; }
};

using Token = std::uint32_t;
using ConnectionId = std::uint32_t;
using Cookie = std::array<std::uint8_t, 16>;

// Hello and OtherVersion never change, so that any two versions can tell each other apart.
struct Hello {
    static constexpr Kind kind = Kind::hello;
    static constexpr std::uint32_t shrapnel = 0x4852504e;  // After the kind, this spells SHRPN.
    std::uint32_t magic = shrapnel;
    Token token = 0;
    std::uint16_t protocol = 0;
    std::array<std::uint8_t, 53> padding{};

    bool operator==(const Hello&) const = default;
    void serialize(auto& stream) {
        stream.whole(magic);
        stream.whole(token);
        stream.whole(protocol);
        stream.bytes(padding);
    }
};

struct OtherVersion {
    static constexpr Kind kind = Kind::other_version;
    Token token = 0;
    std::uint16_t asked = 0;
    std::uint16_t protocol = 0;
    std::array<std::uint8_t, 32> release{};  // Padded with zeros.

    bool operator==(const OtherVersion&) const = default;
    void serialize(auto& stream) {
        stream.whole(token);
        stream.whole(asked);
        stream.whole(protocol);
        stream.bytes(release);
    }
};

struct Challenge {
    static constexpr Kind kind = Kind::challenge;
    Token token = 0;
    Cookie cookie{};

    bool operator==(const Challenge&) const = default;
    void serialize(auto& stream) {
        stream.whole(token);
        stream.bytes(cookie);
    }
};

struct Opening {
    static constexpr Kind kind = Kind::opening;
    Token token = 0;
    Cookie cookie{};
    std::array<std::uint8_t, 32> noise{};
    std::array<std::uint8_t, 52> padding{};

    bool operator==(const Opening&) const = default;
    void serialize(auto& stream) {
        stream.whole(token);
        stream.bytes(cookie);
        stream.bytes(noise);
        stream.bytes(padding);
    }
};

struct Reply {
    static constexpr Kind kind = Kind::reply;
    Token token = 0;
    std::array<std::uint8_t, 100> noise{};

    bool operator==(const Reply&) const = default;
    void serialize(auto& stream) {
        stream.whole(token);
        stream.bytes(noise);
    }
};

struct ReplyPayload {
    ConnectionId id = 0;

    bool operator==(const ReplyPayload&) const = default;
    void serialize(auto& stream) { stream.whole(id); }
};

struct Finish {
    static constexpr Kind kind = Kind::finish;
    Cookie cookie{};
    std::array<std::uint8_t, 64> noise{};

    bool operator==(const Finish&) const = default;
    void serialize(auto& stream) {
        stream.bytes(cookie);
        stream.bytes(noise);
    }
};

// Opens the sender's NAT for the receiver, who may then dial the address that it came from. It has no answer.
struct Punch {
    static constexpr Kind kind = Kind::punch;

    Token token = 0;

    bool operator==(const Punch&) const = default;
    void serialize(auto& stream) { stream.whole(token); }
};

// Both sides hash the version into the handshake, so nobody between them can alter it.
inline std::string noise_prologue(std::uint16_t protocol) {
    return "shrapnel " + std::to_string(protocol);
}

template <typename Message>
Packet pack(const Message& message) {
    Packet packet{std::array{static_cast<std::uint8_t>(Message::kind)}};
    packet.append(Packet::of(message).view());
    return packet;
}

template <typename Message>
std::optional<Message> unpack(ByteView bytes) {
    if (bytes.empty() || Kind{bytes[0]} != Message::kind) return std::nullopt;
    return decode<Message>(bytes.subspan(1));
}

}  // namespace shrapnel::net
