// The `rcon` command of a connected player. If their role or the password allows the line, it is passed on as
// an event.
#pragma once

#include "server/connections/password_throttle.hpp"
#include "server/connections/session.hpp"

namespace shrapnel::server {

class RemoteAdmin {
public:
    RemoteAdmin(Context& context, const Roles& roles) : context_{context}, roles_{roles} {}

    void receive(Session& session, const protocol::Rcon& rcon);

private:
    Result<> check_password(const Session& session, const protocol::Rcon& rcon, const std::string& who);

    Context& context_;
    const Roles& roles_;
    PasswordThrottle throttle_;
};

}  // namespace shrapnel::server
