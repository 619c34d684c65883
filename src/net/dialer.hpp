// The client's side of the handshake.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "net/connection/connection.hpp"
#include "net/handshake.hpp"

namespace shrapnel::net {

// All of a server's addresses get a Hello together, and the handshake goes on with the first that answers.
// An address may turn out to belong to some other server, as a LAN address does on another LAN. It is then
// ruled out, and the others are tried again.
//
// Answers are matched by token and never by their source, because a server with several addresses may
// answer from another one than was asked.
class Dialer {
public:
    using KeyCheck = std::function<bool(const Key&)>;
    // What answered in place of the wanted server: one with another key, or one with no protocol in common.
    using Stranger = std::variant<Key, Version>;

    static constexpr std::size_t max_candidates = 32;

    // A server whose key fails `accepts` is never told who is dialing.
    Dialer(Time now, Version version, const KeyPair& identity, Entropy entropy,
           std::span<const Address> candidates, KeyCheck accepts = nullptr);

    void add(std::span<const Address> candidates);
    // Returns the connection if this datagram completes the handshake.
    std::optional<Connection> receive(Time now, ByteView bytes);
    // Sends or repeats the current handshake datagram. Finish may be lost, so keep calling this until a
    // packet from the server has arrived on the connection.
    void update(Time now, Outbox& outbox);
    // Set once a stranger has answered, and the other addresses have had their time.
    std::optional<Stranger> stranger(Time now) const;

private:
    static constexpr Duration resend_interval = 200ms;
    // Hellos that have had no answer for this long are sent less often.
    static constexpr Duration eager_time = 10s;
    static constexpr Duration patient_interval = 1s;
    // After this long the handshake restarts, because repeating an Opening with a damaged cookie never
    // succeeds.
    static constexpr Duration restart_timeout = 2500ms;
    static constexpr Duration wait_after_stranger = 2s;

    struct Candidate {
        Address address;
        std::uint16_t protocol = 0;
        bool ruled_out = false;
    };

    Candidate* candidate_of(Token token);
    void on_other_version(Time now, const OtherVersion& refusal);
    void on_challenge(Time now, const Challenge& challenge);
    std::optional<Connection> on_reply(Time now, const Reply& reply);
    void rule_out(Time now, Candidate& candidate, Stranger stranger);
    void restart();

    Version version_;
    KeyPair identity_;
    Entropy entropy_;
    KeyCheck accepts_;
    std::vector<Candidate> candidates_;
    Token first_token_;  // Each candidate's token is this plus its index.
    Time began_;
    Time next_send_;
    Time challenged_at_;
    Cookie cookie_{};
    std::optional<NoiseHandshake> noise_;  // Set between the Challenge and the Reply.
    std::optional<Datagram> resent_;       // The datagram being resent: Opening, then Finish.
    std::optional<Stranger> stranger_;     // The first.
    Time stranger_answered_;
};

}  // namespace shrapnel::net
