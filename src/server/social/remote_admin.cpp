#include "server/social/remote_admin.hpp"

#include "engine/text.hpp"

namespace shrapnel::server {
namespace {

// An accented letter may be typed as one code point or as two, and a client proves the bytes that it has.
bool proves_password(const protocol::Rcon& rcon, const std::string& password,
                     const net::Connection& connection) {
    return std::ranges::any_of(
        std::array{password, composed(password), decomposed(password)}, [&](const std::string& form) {
            return net::equal_in_constant_time(rcon.proof,
                                               protocol::Rcon::proof_of(form, connection.handshake_hash()));
        });
}

}  // namespace

Result<> RemoteAdmin::check_password(const Session& session, const protocol::Rcon& rcon,
                                     const std::string& who) {
    const std::string& password = *context_.settings.rcon_password;
    if (proves_password(rcon, "", session.connection()))
        return fail("you are no moderator or admin of this server; set rcon_password first");
    if (password.empty()) return fail("this server has no rcon_password");
    if (!throttle_.may_try(context_.now, session.joined_from()))
        return fail("wait a few seconds after a wrong rcon_password");
    if (proves_password(rcon, password, session.connection())) return {};
    throttle_.note_wrong(context_.now, session.joined_from());
    context_.log.warn("wrong rcon password from {}", who);
    return fail("wrong rcon_password");
}

// A moderator's guesses at the password are slowed down as anybody's are. Their role holds meanwhile.
void RemoteAdmin::receive(Session& session, const protocol::Rcon& rcon) {
    const net::Connection& connection = session.connection();
    const std::string who = fmt::format("{} at {}", session.player().name, connection.peer().text());
    Issuer issuer{.name = session.player().name, .key = session.key(), .role = roles_.of(session.key())};
    Result<> allowed = issuer.role == Role::admin ? Result<>{} : check_password(session, rcon, who);
    if (allowed) {
        issuer.role = Role::admin;
    } else if (issuer.role == Role::moderator) {
        allowed = check_permission(issuer.role, rcon.line);
    }
    if (!allowed) {
        session.send_answer(allowed.error());
        return;
    }
    context_.events.emplace_back(
        RemoteCommand{.from = connection.id(), .issuer = std::move(issuer), .who = who, .line = rcon.line});
}

}  // namespace shrapnel::server
