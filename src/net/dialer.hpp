// The client's side of the handshake.
#pragma once

#include "net/connection/connection.hpp"

namespace shrapnel::net {

// Answers are matched by token and never by their source, because a server with several addresses may
// answer from another one than was asked.
class Dialer {
public:
    // `candidates` are the addresses of one server, in order of preference. They are tried in turn.
    Dialer(Time now, std::uint16_t protocol, const KeyPair& identity, Entropy entropy,
           std::vector<Address> candidates);

    // Returns the connection if this datagram completes the handshake.
    std::optional<Connection> receive(Time now, ByteView bytes);
    // Sends or repeats the current handshake datagram. Finish may be lost, so keep calling this until a
    // packet from the server has arrived on the connection.
    void update(Time now, Outbox& outbox);
    // Set if the server speaks another protocol.
    const std::optional<Version>& other_version() const { return other_version_; }

private:
    static constexpr Duration resend_interval = 200ms;
    // After this long the handshake restarts, because repeating an Opening with a damaged cookie never
    // succeeds.
    static constexpr Duration restart_timeout = 2500ms;

    std::optional<std::size_t> candidate_of(Token token) const;
    void on_challenge(Time now, const Challenge& challenge);
    std::optional<Connection> on_reply(Time now, const Reply& reply);

    std::uint16_t protocol_;
    KeyPair identity_;
    Entropy entropy_;
    std::vector<Address> candidates_;
    Token first_token_;  // Each candidate's token is this plus its index.
    std::size_t hellos_sent_ = 0;
    Time next_send_;
    Time challenged_at_;
    Cookie cookie_{};
    std::optional<NoiseHandshake> noise_;  // Set between the Challenge and the Reply.
    std::optional<Datagram> resent_;       // The datagram being resent: Opening, then Finish.
    std::optional<Version> other_version_;
};

}  // namespace shrapnel::net
