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

Services::Services(Context& context, MainThreadQueue& main_thread,
                   const std::vector<net::Address>& game_addresses, const net::Fingerprint& key,
                   std::shared_ptr<platform::WebSocketQueues> websockets, MetricsEndpoint metrics)
    : main_thread_{main_thread},
      log_{context.log},
      port_number_{game_addresses.front().port},
      metrics_endpoint_{std::move(metrics)},
      browsers_{context.disk, context.log, context.web_folder, game_addresses, key},
      game_port_{make_rcon_handler(), std::move(websockets)} {}

platform::StreamHandler Services::make_rcon_handler() {
    const auto options = [this] {
        const std::scoped_lock lock{mutex_};
        return rcon_options_;
    };
    const auto run = [this](const std::string& who, const std::string& line) {
        const auto answer = std::make_shared<std::promise<std::string>>();
        auto future = answer->get_future();
        main_thread_.post_remote_command({.name = "rcon"}, who, line,
                                         [answer](const std::string& text) { answer->set_value(text); });
        return future;
    };
    return
        [rcon = std::make_shared<RconServer>(options, run, log_)](
            Time now, std::span<platform::TcpStream* const> streams) { return rcon->update(now, streams); };
}

Result<> Services::move_metrics(const std::optional<net::Address>& address) {
    if (metrics_address_ != address) metrics_.reset();
    if (metrics_ || !address) return {};
    auto server = platform::serve_http(*address, metrics_endpoint_);
    if (!server) return fail("metrics: {}", server.error());
    metrics_ = std::move(*server);
    metrics_address_ = *address;
    opened_.emplace_back("metrics", *address);
    return {};
}

Result<> Services::configure_game_port(platform::GamePortSetup setup,
                                       const std::optional<net::Address>& rcon) {
    if (rcon) setup.rcon_addresses.push_back(*rcon);
    // As for any TCP service, :: stands for the IPv4 addresses too.
    if (rcon && rcon->ip_text() == "::") setup.rcon_addresses.push_back({net::Family::v4, {}, rcon->port});
    const platform::GamePort::Outcome outcome = game_port_.configure(std::move(setup));
    browsers_.note_outcome(outcome.web);
    if (outcome.rcon && rcon && rcon != rcon_address_) opened_.emplace_back("rcon", *rcon);
    rcon_address_ = outcome.rcon ? rcon : std::nullopt;
    return outcome.rcon.map_error([](const std::string& why) { return "rcon: " + why; });
}

void Services::log_changes() {
    browsers_.log_change();
    for (const auto& [name, address] : std::exchange(opened_, {})) {
        log_.info("{} on TCP {}", name, address.text());
        if (name == "rcon" && reach_of(address, "") != net::Reach::this_machine)
            log_.warn("rcon is plain text: whoever is on the way to this address can read its password");
    }
}

Result<> Services::configure(const server::Settings& settings, const NetSettings& net) {
    const auto addresses = ServiceAddresses::of(settings, net, port_number_);
    if (!addresses) return fail(addresses);
    {
        const std::scoped_lock lock{mutex_};
        rcon_options_ = {.password = *settings.rcon_password,
                         .packet_bytes = static_cast<std::size_t>(*net.rcon_packet_bytes)};
    }
    // The metrics go first. If they have the game's port number, it is the browsers that must do without.
    const auto metrics = move_metrics(addresses->metrics);
    const auto rcon = configure_game_port(browsers_.setup(settings, net), addresses->rcon);
    return rcon ? metrics : rcon;
}

}  // namespace shrapnel::app
