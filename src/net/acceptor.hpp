// The server's side of the handshake.
#pragma once

#include <deque>
#include <map>

#include "engine/measure/rate_limit.hpp"
#include "net/connection/connection.hpp"

namespace shrapnel::net {

// Memory and key agreement are spent only on an address that has echoed a cookie, once for each cookie, and
// at a bounded rate. A flood with forged source addresses therefore costs one HMAC per datagram and no state.
class Acceptor {
public:
    Acceptor(Version version, const KeyPair& identity, Entropy entropy);

    // Limits how many handshakes one subscriber may begin while a cookie is valid. 0 means no limit.
    void limit_per_address(int handshakes) { per_address_ = handshakes; }
    // Returns the new connection if this datagram completes a handshake.
    std::optional<Connection> receive(Time now, const Datagram& datagram, Outbox& outbox);
    std::uint64_t refused() const { return refused_; }

private:
    static constexpr Duration cookie_epoch = 10s;  // A cookie is valid in its epoch and the next.
    static constexpr std::size_t max_handshakes = 8192;
    static constexpr int max_finish_tries = 8;

    // A handshake is kept, even when finished, until its cookie expires. A replayed Opening then finds it and
    // cannot cause a second key agreement.
    struct Handshake {
        Address address;
        std::uint16_t protocol = 0;
        Time expires;
        NoiseHandshake noise;
        ConnectionId id = 0;
        Reply reply;
        int tries_left = max_finish_tries;
    };

    bool on_hello(Time now, const Address& from, const Hello& hello, Outbox& outbox) const;
    bool on_opening(Time now, const Address& from, const Opening& opening, Outbox& outbox);
    std::optional<Connection> on_finish(Time now, const Address& from, const Finish& finish);
    std::optional<std::uint16_t> protocol_of(Time now, const Address& from, const Opening& opening) const;
    bool begin(Time now, const Address& from, const Opening& opening, std::uint16_t protocol);
    Cookie cookie(Time when, const Address& address, Token token, std::uint16_t protocol) const;
    void expire(Time now);

    Version version_;
    KeyPair identity_;
    Entropy entropy_;
    Key cookie_key_;
    int per_address_ = 0;
    RateLimit key_agreements_{64, 2ms};
    std::map<Cookie, Handshake> handshakes_;
    std::deque<Cookie> oldest_first_;
    std::map<Address, int> handshakes_by_subscriber_;
    std::uint64_t refused_ = 0;
};

}  // namespace shrapnel::net
