// Connections that have not joined yet: they give a name and, if there is a password, prove it.
#pragma once

#include <functional>
#include <map>

#include "engine/io/log.hpp"
#include "net/acceptor.hpp"
#include "net/crypto/cpace.hpp"
#include "protocol/messages.hpp"
#include "server/settings.hpp"

namespace shrapnel::server {

// Somebody who has passed the gate and asks for a slot.
struct Applicant {
    net::Connection& connection;
    const protocol::Profile& profile;
    std::optional<net::Key> proof;
    Time arrived;
};

// Slows guessing: after a wrong password, every verdict for that address waits, longer each time.
class PasswordThrottle {
public:
    bool may_try(Time now, const net::Address& address) const;
    void note_wrong(Time now, const net::Address& address);

private:
    struct Record {
        Duration delay{};
        Time until;
    };

    std::map<net::Address, Record> records_;
};

class Gate {
public:
    // True once it has taken or closed the connection; false to be asked again in the next frame.
    using Admit = std::function<bool(const Applicant&)>;

    Gate(net::Version version, const net::KeyPair& identity, net::Entropy entropy, Log& log);

    void configure(const Settings& settings);
    // For any datagram that belongs to no player.
    void receive(Time now, const net::Datagram& datagram, net::Outbox& outbox);
    // Call once a frame.
    void update(Time now, const Admit& admit, net::Outbox& outbox);
    void close_all(Time now, const net::Close& reason, net::Outbox& outbox);

    // By protocol::Farewell.
    using TurnedAway = std::array<std::uint64_t, game::index_of(protocol::DisconnectCode::banned) + 1>;
    void turn_away(Time now, net::Connection& connection, const net::Close& reason, net::Outbox& outbox);
    const TurnedAway& turned_away() const { return turned_away_; }
    bool empty() const { return visitors_.empty(); }
    std::uint64_t refused() const { return acceptor_.refused() + refused_; }

private:
    static constexpr Duration patience = 10s;
    static constexpr std::size_t max_visitors = 2048;

    struct Visitor {
        net::Connection connection;
        Time arrived;
        std::optional<protocol::Profile> profile = {};
        std::optional<net::Cpace> exchange = {};
        std::optional<protocol::PasswordAnswer> answer = {};
        std::optional<net::Key> proof = {};
    };

    static bool read_messages(Visitor& visitor);
    // True when the visit is over.
    bool advance(Time now, Visitor& visitor, const Admit& admit, net::Outbox& outbox);
    bool judge_password(Time now, Visitor& visitor, net::Outbox& outbox);

    net::Entropy entropy_;
    net::Acceptor acceptor_;
    Log& log_;
    std::string password_;
    std::map<net::ConnectionId, Visitor> visitors_;
    PasswordThrottle throttle_;
    TurnedAway turned_away_{};
    std::uint64_t refused_ = 0;
};

net::Close farewell(protocol::DisconnectCode code, std::string text = {});

}  // namespace shrapnel::server
