// The rules that outlast one connection: which key a server must show, which password it may be offered, when
// it is remembered, and where `reconnect` goes. An invite names the key. Otherwise keys are trusted on first
// use, as in SSH.
#pragma once

#include <optional>
#include <string>

#include "client/client.hpp"
#include "client/joining/known_servers.hpp"
#include "engine/console/variable.hpp"
#include "engine/io/log.hpp"

namespace shrapnel::client {

// Where the known servers are kept between runs.
class KnownServerStore {
public:
    virtual ~KnownServerStore() = default;
    virtual const KnownServers& known_servers() const = 0;
    virtual void remember(const KnownServer& server) = 0;
};

// Remembers a server that was joined. If it is known with another key, this warns and keeps the old key.
void remember_unless_key_changed(KnownServerStore& store, const KnownServer& server, Log& log);

// What a Session needs to know of a Client. It is a copy, so that a Client that is shared with another thread
// need not stay locked while the store writes to a disk.
struct ConnectionStatus {
    std::optional<std::string> server_name;  // Set once the client has joined and been told the match.
    std::optional<net::Key> server_key;
    net::Address answered_at{};
    bool password_proved = false;
    std::optional<DisconnectReason> disconnect_reason;

    static ConnectionStatus of(const Client& client);
};

class Session {
public:
    // What a changed key does. A run with nobody to answer the dialog only warns.
    enum class OnChangedKey : std::uint8_t { refuse, warn };

    // The values for the new Client's Setup.
    struct Credentials {
        std::string password;
        std::optional<net::Key> required_key{};
        std::optional<net::Fingerprint> invited_key{};
    };

    // `password` is the player's cl_password. The session clears it when it must not be offered any more.
    Session(KnownServerStore& store, TextVariable& password, OnChangedKey on_changed_key, Log& log)
        : store_{store}, password_{password}, on_changed_key_{on_changed_key}, log_{log} {}

    // Call one of these two before making a Client.
    Credentials begin_remote(const net::Invite& invite);
    Credentials begin_local();
    // Call regularly while there is a Client. Once the status has a disconnect reason, the Client is done.
    void update(Time now, const ConnectionStatus& status);
    // Call when the match has moved to another program's server. `reconnect` then goes there, with the same
    // password.
    void follow(const protocol::HostAddress& host);
    // Call when the player ends the connection.
    void leave();

    // The server that was last tried in this run, or else the one that was last joined in any run.
    Result<net::Invite> reconnect_target() const;
    // Accepts the changed key that ended the last connection, and returns the server to join again.
    Result<net::Endpoint> trust_changed_key();

    // Where the last connection went. Empty if it went to the player's own server.
    const std::optional<net::Endpoint>& server() const { return server_; }
    std::optional<Time> joined_at() const { return joined_at_; }

private:
    void clear_used_password();
    void on_joined(net::Endpoint& server, const net::Key& key, const ConnectionStatus& status);

    KnownServerStore& store_;
    TextVariable& password_;
    OnChangedKey on_changed_key_;
    Log& log_;
    net::Invite invite_;
    std::optional<net::Endpoint> server_;  // The invite's first endpoint, or the one that has answered.
    std::string used_password_;            // The password that was offered to the last remote server.
    std::optional<net::Key> offered_key_;  // The new key of a server that is known with another.
    std::optional<Time> joined_at_;
};

}  // namespace shrapnel::client
