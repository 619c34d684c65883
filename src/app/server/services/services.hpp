// The TCP services of a running server: the browser client and RCON on the game's port number, and metrics.
#pragma once

#include <mutex>

#include "app/server/main_thread_queue.hpp"
#include "app/server/services/browser_service.hpp"
#include "app/server/services/metrics_endpoint.hpp"
#include "app/server/services/rcon_server.hpp"

namespace shrapnel::app {

// Where each service for admins should listen. An address is empty if that service is switched off.
struct ServiceAddresses {
    std::optional<net::Address> rcon;
    std::optional<net::Address> metrics;

    static Result<ServiceAddresses> of(const server::Settings& settings, const NetSettings& net,
                                       std::uint16_t game_port);
};

class Services {
public:
    // `game_addresses` are those of the server's UDP sockets.
    Services(Context& context, MainThreadQueue& main_thread, const std::vector<net::Address>& game_addresses,
             const net::Fingerprint& key, std::shared_ptr<platform::WebSocketQueues> websockets,
             MetricsEndpoint metrics);

    // Opens, moves and closes the ports as the variables say. That browsers cannot join is no failure.
    Result<> configure(const server::Settings& settings, const NetSettings& net);
    // Logs what has changed since the last call.
    void log_changes();
    // The metrics use the server's thread, so they must end before it. The WebSockets must outlast it, to
    // carry its last datagrams.
    void close_metrics() { metrics_.reset(); }

    const BrowserService& browsers() const { return browsers_; }
    bool rcon_is_beyond_this_machine() const {
        return rcon_address_ && reach_of(*rcon_address_, "") != net::Reach::this_machine;
    }

private:
    Result<> move_metrics(const std::optional<net::Address>& address);
    Result<> configure_game_port(platform::GamePortSetup setup, const std::optional<net::Address>& rcon);
    platform::StreamHandler make_rcon_handler();

    MainThreadQueue& main_thread_;
    Log& log_;
    std::uint16_t port_number_;
    MetricsEndpoint metrics_endpoint_;
    BrowserService browsers_;
    std::vector<std::pair<std::string, net::Address>> opened_;
    std::mutex mutex_;  // Guards `rcon_options_`, which the game port's thread reads.
    RconServer::Options rcon_options_;
    std::optional<net::Address> rcon_address_;  // Set while RCON listens.
    platform::GamePort game_port_;
    net::Address metrics_address_;
    std::unique_ptr<platform::TcpServer> metrics_;  // Null while that port is closed.
};

}  // namespace shrapnel::app
