// The TCP ports of a running server: RCON and metrics.
#pragma once

#include <mutex>

#include "app/server/main_thread_queue.hpp"
#include "app/server/net_settings.hpp"
#include "app/server/services/metrics_endpoint.hpp"
#include "app/server/services/rcon_server.hpp"
#include "server/settings.hpp"

namespace shrapnel::app {

// Where each service should listen. An address is empty if that service is switched off.
struct ServiceAddresses {
    std::optional<net::Address> rcon;
    std::optional<net::Address> metrics;

    static Result<ServiceAddresses> of(const server::Settings& settings, const NetSettings& net,
                                       std::uint16_t game_port);
};

class Services {
public:
    Services(MainThreadQueue& main_thread, std::uint16_t game_port, MetricsEndpoint metrics, Log& log)
        : main_thread_{main_thread},
          game_port_{game_port},
          metrics_endpoint_{std::move(metrics)},
          log_{log} {}

    // Opens, moves and closes the ports as the variables say.
    Result<> configure(const server::Settings& settings, const NetSettings& net);
    // Logs the ports that have been opened since the last call.
    void log_opened_ports();

private:
    struct Port {
        net::Address address;
        std::unique_ptr<platform::TcpServer> server;  // Null while the port is closed.
    };
    using Open = std::function<Result<std::unique_ptr<platform::TcpServer>>(const net::Address&)>;

    Result<> move_port(Port& port, const std::optional<net::Address>& address, std::string_view name,
                       const Open& open);
    platform::StreamHandler make_rcon_handler();

    MainThreadQueue& main_thread_;
    std::uint16_t game_port_;
    MetricsEndpoint metrics_endpoint_;
    Log& log_;
    std::vector<std::pair<std::string, net::Address>> opened_;
    std::mutex mutex_;  // Guards `rcon_options_`, which the RCON port's thread reads.
    RconServer::Options rcon_options_;
    Port rcon_;
    Port metrics_;
};

}  // namespace shrapnel::app
