// The `rcon` command of a connected player. It checks the password, and passes the line on as an event.
#pragma once

#include "server/connections/password_throttle.hpp"
#include "server/connections/session.hpp"

namespace shrapnel::server {

class RemoteAdmin {
public:
    explicit RemoteAdmin(Context& context) : context_{context} {}

    void receive(Session& session, const protocol::Rcon& rcon);

private:
    Context& context_;
    PasswordThrottle throttle_;
};

}  // namespace shrapnel::server
