// The TCP ports of a running server: RCON and metrics.
#pragma once

#include <mutex>

#include "app/context.hpp"
#include "app/services/metrics_endpoint.hpp"

namespace shrapnel::app {

// Where each should listen, if it should.
struct ServiceAddresses {
    std::optional<net::Address> rcon;
    std::optional<net::Address> metrics;

    static Result<ServiceAddresses> of(const Context& context, std::uint16_t game_port);
};

class Services {
public:
    Services(Context& context, std::uint16_t game_port, MetricsEndpoint metrics)
        : context_{context}, game_port_{game_port}, metrics_desk_{std::move(metrics)} {}

    // Opens, moves and closes the ports as the variables say.
    Result<> configure();
    // Logs those that have been opened since the last call.
    void report();

private:
    Result<> place(std::unique_ptr<TcpService>& service, const std::optional<net::Address>& address,
                   std::string_view name, const TcpService::Attend& attend);
    TcpService::Attend rcon_desk();

    Context& context_;
    std::uint16_t game_port_;
    MetricsEndpoint metrics_desk_;
    std::vector<std::pair<std::string, net::Address>> opened_;
    std::mutex mutex_;
    std::string rcon_password_;
    std::unique_ptr<TcpService> rcon_;
    std::unique_ptr<TcpService> metrics_;
};

}  // namespace shrapnel::app
