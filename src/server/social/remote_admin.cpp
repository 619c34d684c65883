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

void RemoteAdmin::receive(Session& session, const protocol::Rcon& rcon) {
    const net::Connection& connection = session.connection();
    const std::string& password = *context_.settings.rcon_password;
    const std::string who = fmt::format("{} at {}", session.player().name, connection.peer().text());
    if (password.empty()) {
        session.send_answer("this server has no rcon_password");
    } else if (!throttle_.may_try(context_.now, session.joined_from())) {
        session.send_answer("wait a few seconds after a wrong rcon_password");
    } else if (!proves_password(rcon, password, connection)) {
        throttle_.note_wrong(context_.now, session.joined_from());
        context_.log.warn("wrong rcon password from {}", who);
        session.send_answer("wrong rcon_password");
    } else {
        context_.events.emplace_back(RemoteCommand{.from = connection.id(), .who = who, .line = rcon.line});
    }
}

}  // namespace shrapnel::server
