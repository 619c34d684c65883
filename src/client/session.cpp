#include "client/session.hpp"

namespace shrapnel::client {

void remember_unless_key_changed(KnownServerStore& store, const KnownServer& server, Log& log) {
    const auto known = store.known_servers().key_of(server.endpoint);
    if (known && *known != server.key) {
        log.warn("{}", DisconnectReason::changed_key(server.endpoint, *known, server.key).message);
    } else {
        store.remember(server);
    }
}

ConnectionStatus ConnectionStatus::of(const Client& client) {
    ConnectionStatus status{.server_key = client.server_key(),
                            .password_proved = client.password_proved(),
                            .disconnect_reason = client.disconnect_reason()};
    if (const auto& match = client.lobby().match) status.server_name = match->server_name;
    return status;
}

// A password that was given for one server is not offered to the next. A password that the player has set
// since then is meant for the next server, and stays.
void Session::clear_used_password() {
    if (*password_ == used_password_) password_.set("");
}

Session::Credentials Session::begin_remote(const net::Endpoint& server) {
    leave();
    if (server_ && *server_ != server) clear_used_password();
    server_ = server;
    used_password_ = *password_;
    Credentials credentials{.password = *password_};
    if (on_changed_key_ == OnChangedKey::refuse)
        credentials.required_key = store_.known_servers().key_of(server);
    return credentials;
}

Session::Credentials Session::begin_local() {
    leave();
    clear_used_password();
    server_.reset();
    return {.password = *password_};
}

void Session::update(Time now, const ConnectionStatus& status) {
    if (status.server_name && !joined_at_) {
        joined_at_ = now;
        if (server_ && status.server_key) {
            log_.info("joined {} at {}, whose key is {}", *status.server_name, server_->text(),
                      net::fingerprint(*status.server_key));
            if (!status.password_proved && !password_->empty())
                log_.warn("this server did not ask for your password, so it has not shown that it knows it");
            remember_unless_key_changed(store_, {*server_, *status.server_key, *status.server_name}, log_);
        }
    }
    if (const auto& reason = status.disconnect_reason) {
        leave();
        if (reason->kind == DisconnectReason::Kind::changed_key) offered_key_ = status.server_key;
        log_.info("disconnected: {}", reason->message);
    }
}

void Session::leave() {
    offered_key_.reset();
    joined_at_.reset();
}

Result<net::Endpoint> Session::reconnect_target() const {
    if (server_) return *server_;
    const auto& known = store_.known_servers().recent_first();
    if (known.empty()) return fail("you have not joined a server yet");
    return known.front().endpoint;
}

Result<net::Endpoint> Session::trust_changed_key() {
    if (!server_ || !offered_key_) return fail("no server has offered a changed key");
    const KnownServer trusted{.endpoint = *server_, .key = *offered_key_};
    store_.remember(trusted);
    return trusted.endpoint;
}

}  // namespace shrapnel::client
