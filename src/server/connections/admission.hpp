// Clients that have not joined yet. Each completes the handshake, sends its profile and, if the server has a
// password, proves that it knows it. Then it becomes a JoinRequest, on which Membership decides.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "net/acceptor.hpp"
#include "net/crypto/cpace.hpp"
#include "server/connections/password_throttle.hpp"
#include "server/context.hpp"

namespace shrapnel::server {

struct JoinRequest {
    net::Connection& connection;
    const protocol::Profile& profile;
    std::optional<net::Key> proof;  // Shows the client that the server knows the password too.
    Time arrived;
    bool is_host = false;
};

class Admission {
public:
    // Returns true once it has taken or closed the connection, or false to be asked again in the next frame.
    using Decide = std::function<bool(const JoinRequest&)>;

    // Is given a connection whose first message is OpenPath or OpenStandbyLink. Returns true if it has taken
    // or closed it. Otherwise the client goes on to join.
    using Divert = std::function<bool(net::Connection&, const protocol::ClientMessage&)>;

    // The client at `host_address` needs no password, and its request is marked as the host's.
    Admission(Context& context, net::Version version, const net::KeyPair& identity, net::Entropy entropy,
              std::optional<net::Address> host_address);

    // Call when the settings have changed.
    void configure();
    // Takes any datagram that belongs to no session.
    void receive(const net::Datagram& datagram);
    // Call once a frame.
    void update(const Decide& decide, const Divert& divert);
    // Takes a connection whose handshake is done, and whose next message must be the profile.
    void adopt(net::Connection connection);
    // These players were in the match under its last host, and need no password until that is changed.
    void waive_password(std::set<net::Key> keys) { waived_ = std::move(keys); }
    bool is_waived(const net::Key& key) const { return waived_.contains(key); }
    void refuse(net::Connection& connection, const net::Close& reason);
    void close_all(const net::Close& reason);

    bool empty() const { return pending_.empty(); }

private:
    static constexpr Duration timeout = 10s;
    static constexpr std::size_t max_pending = 2048;

    struct PendingClient {
        net::Connection connection;
        Time arrived;
        std::optional<protocol::ClientMessage> opening = {};  // Waits to be diverted.
        std::optional<protocol::Profile> profile = {};
        std::optional<net::Cpace> exchange = {};
        std::optional<protocol::PasswordAnswer> answer = {};
        std::optional<net::Key> proof = {};

        bool read_messages();
    };

    enum class Password : std::uint8_t { accepted, waiting, refused };

    bool advance(PendingClient& client, const Decide& decide, const Divert& divert);
    Password check_password(PendingClient& client);

    Context& context_;
    net::Entropy entropy_;
    net::Acceptor acceptor_;
    std::optional<net::Address> host_address_;
    std::map<net::ConnectionId, PendingClient> pending_;
    PasswordThrottle throttle_;
    std::set<net::Key> waived_;
    std::string password_;  // As it was at the last call of `configure`.
};

}  // namespace shrapnel::server
