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
                            .answered_at = client.answered_at(),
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

Session::Credentials Session::begin_remote(const net::Invite& invite) {
    const net::Endpoint server = invite.endpoints.front();
    leave();
    if (server_ && invite != invite_ && (*server_ != server || invite.endpoints.size() > 1))
        clear_used_password();
    invite_ = invite;
    server_ = server;
    used_password_ = *password_;
    Credentials credentials{.password = *password_, .invited_key = invite.key};
    if (!invite.key && on_changed_key_ == OnChangedKey::refuse)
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
        if (server_ && status.server_key) on_joined(*server_, *status.server_key, status);
    }
    if (const auto& reason = status.disconnect_reason) {
        leave();
        if (reason->kind == DisconnectReason::Kind::changed_key) offered_key_ = status.server_key;
        log_.info("disconnected: {}", reason->message);
    }
}

// Of an invite's addresses, the one that has answered is remembered. Its key replaces any that was known for
// it, but never that of an address which is merely listed.
void Session::on_joined(net::Endpoint& server, const net::Key& key, const ConnectionStatus& status) {
    const net::Endpoint answered{status.answered_at.ip_text(), status.answered_at.port};
    const bool is_listed = std::ranges::count(invite_.endpoints, answered) > 0;
    if (is_listed) server = answered;
    const KnownServer known{server, key, status.server_name.value_or("")};
    log_.info("joined {} at {}, whose key is {}", known.name, server.text(), net::fingerprint(key));
    if (!status.password_proved && !password_->empty())
        log_.warn("this server did not ask for your password, so it has not shown that it knows it");
    if (invite_.key && (is_listed || invite_.endpoints.size() == 1)) {
        store_.remember(known);
    } else {
        remember_unless_key_changed(store_, known, log_);
    }
}

void Session::follow(const protocol::HostAddress& host) {
    invite_ = {.endpoints = {}, .key = net::fingerprint_of(host.key)};
    for (const net::Address& address : host.addresses)
        invite_.endpoints.push_back({address.ip_text(), address.port});
    server_ = invite_.endpoints.front();
    log_.info("the game goes on at {}, whose key is {}", server_->text(), net::fingerprint(host.key));
}

void Session::leave() {
    offered_key_.reset();
    joined_at_.reset();
}

Result<net::Invite> Session::reconnect_target() const {
    if (server_) return invite_;
    const auto& known = store_.known_servers().recent_first();
    if (known.empty()) return fail("you have not joined a server yet");
    return net::Invite{{known.front().endpoint}};
}

Result<net::Endpoint> Session::trust_changed_key() {
    if (!server_ || !offered_key_) return fail("no server has offered a changed key");
    const KnownServer trusted{.endpoint = *server_, .key = *offered_key_};
    store_.remember(trusted);
    return trusted.endpoint;
}

}  // namespace shrapnel::client
