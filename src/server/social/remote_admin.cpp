#include "server/social/remote_admin.hpp"

namespace shrapnel::server {

void RemoteAdmin::receive(Session& session, const protocol::Rcon& rcon) {
    const net::Connection& connection = session.connection();
    const std::string& password = *context_.settings.rcon_password;
    const std::string who = fmt::format("{} at {}", session.player().name, connection.peer().text());
    if (password.empty()) {
        session.send_answer("this server has no rcon_password");
    } else if (!throttle_.may_try(context_.now, session.joined_from())) {
        session.send_answer("wait a few seconds after a wrong rcon_password");
    } else if (!net::equal_in_constant_time(
                   rcon.proof, protocol::Rcon::proof_of(password, connection.handshake_hash()))) {
        throttle_.note_wrong(context_.now, session.joined_from());
        context_.log.warn("wrong rcon password from {}", who);
        session.send_answer("wrong rcon_password");
    } else {
        context_.events.emplace_back(RemoteCommand{.from = connection.id(), .who = who, .line = rcon.line});
    }
}

}  // namespace shrapnel::server
