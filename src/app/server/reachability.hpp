// How friends reach the server: its addresses, its key, the ports on the router, and the invite made of them.
#pragma once

#include "app/common/context.hpp"
#include "app/server/net_settings.hpp"
#include "app/server/services/port_mapper.hpp"
#include "net/invite.hpp"
#include "server/settings.hpp"
#include "ui/share_address.hpp"

namespace shrapnel::app {

class Reachability {
public:
    // Adds the command `addresses` to the console.
    Reachability(Context& context, const server::Settings& settings, const NetSettings& net_settings,
                 std::function<bool()> serves_browsers);
    Reachability(const Reachability&) = delete;
    Reachability& operator=(const Reachability&) = delete;

    void add_socket(const net::Address& address) { sockets_.push_back(address); }
    void on_launch(const net::Key& key);
    // Has the router forward the port, if net_upnp allows it. There must be a socket.
    void update_port_mapper(bool rcon_is_beyond_this_machine);
    // Forgets the sockets, and closes the router's ports.
    void on_stop();

    // Tells the log and the service manager that the server listens.
    void announce() const;

    // Empty unless the server runs and listens.
    const std::vector<net::Address>& sockets() const { return sockets_; }
    // That of the last server that ran.
    const net::Key& key() const { return key_; }
    ui::PortMappingStatus router() const;
    std::vector<ui::ShareAddress> addresses_to_share() const;
    net::Invite invite() const;

private:
    Result<> print_addresses(Arguments arguments) const;
    std::uint16_t port() const;

    ConsoleLog& log_;
    const server::Settings& settings_;
    const NetSettings& net_settings_;
    std::function<bool()> serves_browsers_;
    std::vector<net::Address> sockets_;
    net::Key key_{};
    bool server_runs_ = false;
    std::optional<PortMapper> port_mapper_;
};

}  // namespace shrapnel::app
