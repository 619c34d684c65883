#include "app/server/port_check.hpp"

#include "app/server/services/services.hpp"
#include "app/server/sockets.hpp"
#include "platform/native/port_holders.hpp"

namespace shrapnel::app {
namespace {

using platform::PortKind;

class SilentLog final : public Log {
public:
    void write(LogLevel /*level*/, std::string_view /*line*/) override {}
};

// Where `may_be_taken` agrees, a port that is in use is replaced by a free one, so that the rest is still
// tried.
Result<> try_game_sockets(const server::Settings& settings, const NetSettings& net,
                          const std::function<bool(std::uint16_t port)>& may_be_taken) {
    SilentLog log;
    const auto open = [&](net::Address local, bool with_sdl) {
        platform::Socket socket = open_socket(local, with_sdl);
        if (socket || socket.error() != std::errc::address_in_use || !may_be_taken(local.port)) return socket;
        local.port = 0;
        return open_socket(local, with_sdl);
    };
    return open_server_sockets(settings, net, log, open).map([](const net::Transports&) {});
}

// A TCP socket on :: takes IPv4 as well.
bool covers(const net::Address& wide, const net::Address& other) {
    return wide.port == other.port && (wide == other || wide.ip_text() == "::" ||
                                       (wide.ip_text() == "0.0.0.0" && other.family == net::Family::v4));
}

Result<ServiceAddresses> service_addresses(const server::Settings& settings, const NetSettings& net) {
    return ServiceAddresses::of(settings, net, static_cast<std::uint16_t>(*settings.port));
}

}  // namespace

Result<> check_port_settings(const server::Settings& settings, const NetSettings& net) {
    const auto services = service_addresses(settings, net);
    if (!services) return fail(services);
    if (const auto& [rcon, metrics] = *services;
        rcon && metrics && (covers(*rcon, *metrics) || covers(*metrics, *rcon)))
        return fail("metrics_port {} is the game's port, which rcon uses over TCP; pick another",
                    metrics->port);
    return try_game_sockets(settings, net, [](std::uint16_t) { return true; });
}

Result<> try_ports(const server::Settings& settings, const NetSettings& net, Log& log) {
    const auto held_by_server = [&](PortKind kind, std::uint16_t port) {
        if (port == 0 || !may_be_held_by_a_server(kind, port)) return false;
        log.warn("{} port {} is in use; that is fine only if it is this server that holds it",
                 kind == PortKind::udp ? "UDP" : "TCP", port);
        return true;
    };
    if (auto tried = try_game_sockets(settings, net, std::bind_front(held_by_server, PortKind::udp)); !tried)
        return tried;

    const auto services = service_addresses(settings, net);
    if (!services) return fail(services);
    const auto ignore = [](const auto&) { return platform::HttpResponse{}; };
    for (auto [name, address] : {std::pair{"rcon", services->rcon}, {"metrics", services->metrics}}) {
        if (!address || platform::serve_http(*address, ignore)) continue;
        if (held_by_server(PortKind::tcp, address->port)) address->port = 0;
        if (const auto served = platform::serve_http(*address, ignore); !served)
            return fail("{}: {}", name, served.error());
    }
    return {};
}

}  // namespace shrapnel::app
