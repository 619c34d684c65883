#include "app/server/services/services.hpp"

#include "app/server/sockets.hpp"

namespace shrapnel::app {

Result<ServiceAddresses> ServiceAddresses::of(const server::Settings& settings, const NetSettings& net,
                                              std::uint16_t game_port) {
    const auto rcon = bind_address(net.rcon_bind, game_port);
    if (!rcon) return fail(rcon);
    const auto metrics = bind_address(net.metrics_bind, static_cast<std::uint16_t>(*net.metrics_port));
    if (!metrics) return fail(metrics);
    ServiceAddresses addresses;
    if (!settings.rcon_password->empty()) addresses.rcon = *rcon;
    if (*net.metrics_port != 0) addresses.metrics = *metrics;
    return addresses;
}

platform::StreamHandler Services::make_rcon_handler() {
    const auto options = [this] {
        const std::scoped_lock lock{mutex_};
        return rcon_options_;
    };
    const auto run = [this](const std::string& who, const std::string& line) {
        const auto answer = std::make_shared<std::promise<std::string>>();
        auto future = answer->get_future();
        main_thread_.post_remote_command(who, line,
                                         [answer](const std::string& text) { answer->set_value(text); });
        return future;
    };
    return
        [rcon = std::make_shared<RconServer>(options, run, log_)](
            Time now, std::span<platform::TcpStream* const> streams) { return rcon->update(now, streams); };
}

Result<> Services::move_port(Port& port, const std::optional<net::Address>& address, std::string_view name,
                             const Open& open) {
    if (port.address != address) port.server.reset();
    if (port.server || !address) return {};
    auto server = open(*address);
    if (!server) return fail("{}: {}", name, server.error());
    port = {.address = *address, .server = std::move(*server)};
    opened_.emplace_back(name, *address);
    return {};
}

void Services::log_opened_ports() {
    for (const auto& [name, address] : std::exchange(opened_, {})) {
        log_.info("{} on TCP {}", name, address.text());
        if (name == "rcon" && reach_of(address, "") != net::Reach::this_machine)
            log_.warn("rcon is plain text: whoever is on the way to this address can read its password");
    }
}

Result<> Services::configure(const server::Settings& settings, const NetSettings& net) {
    const auto addresses = ServiceAddresses::of(settings, net, game_port_);
    if (!addresses) return fail(addresses);
    {
        const std::scoped_lock lock{mutex_};
        rcon_options_ = {.password = *settings.rcon_password,
                         .packet_bytes = static_cast<std::size_t>(*net.rcon_packet_bytes)};
    }
    const auto rcon = move_port(rcon_, addresses->rcon, "rcon", [this](const net::Address& address) {
        return platform::serve_streams(address, make_rcon_handler());
    });
    const auto metrics = move_port(
        metrics_, addresses->metrics, "metrics",
        [this](const net::Address& address) { return platform::serve_http(address, metrics_endpoint_); });
    return rcon ? metrics : rcon;
}

}  // namespace shrapnel::app
