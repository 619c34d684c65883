// The player's connection's side of the server in the same program: the sockets and the link that they share,
// and what passes between the two about host migration. The rules are in client::Follower and
// server::Migration.
#pragma once

#include <memory>

#include "app/common/local_server.hpp"
#include "engine/io/log.hpp"

namespace shrapnel::app {

// One object lasts for one stay in a match, through changes of host and automatic reconnects, so the port
// that other players' routers know stays the same. It belongs to the main thread.
class OwnServer {
public:
    // `server` is null in a program that cannot host.
    OwnServer(LocalServer* server, Log& log);

    Result<> host(protocol::Phase phase, Audience audience);
    // For ClientDriver, on any thread. `open` is called only if there are no sockets yet.
    using Open = std::function<Result<net::Transports>(std::vector<net::Address>&)>;
    Open opener(Open open) const;

    // Nothing if this program cannot take over.
    std::optional<protocol::HostAddress> offer();
    void carry_out(const protocol::ServerDuty& duty);

private:
    Result<> start_server(protocol::Phase phase, Audience audience);
    void give_up(const std::string& why);

    LocalServer* server_;
    Log& log_;
    std::shared_ptr<net::SharedSockets> sockets_ = std::make_shared<net::SharedSockets>();
    // The two ends of the link in memory. They are held here, so that they outlast any one client or server.
    std::shared_ptr<net::SharedSockets> client_end_ = std::make_shared<net::SharedSockets>();
    net::SharedSockets server_end_;
    bool began_as_host_ = false;
    bool can_take_over_ = server_ != nullptr;
    std::optional<protocol::HostAddress> offer_;
};

}  // namespace shrapnel::app
