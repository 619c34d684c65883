#include "app/services/services.hpp"

#include "app/services/rcon_server.hpp"

namespace shrapnel::app {

Result<ServiceAddresses> ServiceAddresses::of(const Context& context, std::uint16_t game_port) {
    const NetSettings& settings = context.net_settings;
    const auto rcon = bind_address(settings.rcon_bind, game_port);
    if (!rcon) return fail(rcon);
    const auto metrics =
        bind_address(settings.metrics_bind, static_cast<std::uint16_t>(*settings.metrics_port));
    if (!metrics) return fail(metrics);
    ServiceAddresses addresses;
    if (!context.server_settings.rcon_password->empty()) addresses.rcon = *rcon;
    if (*settings.metrics_port != 0) addresses.metrics = *metrics;
    return addresses;
}

TcpService::Attend Services::rcon_desk() {
    const auto password = [this] {
        const std::scoped_lock lock{mutex_};
        return rcon_password_;
    };
    const auto run = [this](const std::string& who, const std::string& line) {
        const auto answer = std::make_shared<std::promise<std::string>>();
        auto future = answer->get_future();
        context_.run_remotely(who, line, [answer](const std::string& text) { answer->set_value(text); });
        return future;
    };
    return [desk = std::make_shared<RconServer>(password, run, context_.log)](
               Time now, TcpConnections connections) { return desk->attend(now, connections); };
}

Result<> Services::place(std::unique_ptr<TcpService>& service, const std::optional<net::Address>& address,
                         std::string_view name, const TcpService::Attend& attend) {
    if (service && service->address() != address) service.reset();
    if (service || !address) return {};
    auto port = platform::TcpServer::open(*address);
    if (!port) return fail("{}: {}", name, port.error());
    service = std::make_unique<TcpService>(*address, std::move(*port), attend);
    opened_.emplace_back(name, *address);
    return {};
}

void Services::report() {
    for (const auto& [name, address] : std::exchange(opened_, {})) {
        context_.log.info("{} on TCP {}", name, address.text());
        if (name == "rcon" && reach_of(address, "") != net::Reach::this_machine)
            context_.log.warn(
                "rcon is plain text: whoever is on the way to this address can read its password");
    }
}

Result<> Services::configure() {
    const auto addresses = ServiceAddresses::of(context_, game_port_);
    if (!addresses) return fail(addresses);
    {
        const std::scoped_lock lock{mutex_};
        rcon_password_ = *context_.server_settings.rcon_password;
    }
    const auto rcon = place(rcon_, addresses->rcon, "rcon", rcon_desk());
    const auto metrics = place(metrics_, addresses->metrics, "metrics", metrics_desk_);
    return rcon ? metrics : rcon;
}

}  // namespace shrapnel::app
