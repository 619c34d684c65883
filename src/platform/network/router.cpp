#include "platform/network/router.hpp"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <array>

namespace shrapnel::platform {
namespace {

const char* upnp_name_of(Router::Protocol protocol) {
    return protocol == Router::Protocol::udp ? "UDP" : "TCP";
}

}  // namespace

struct Router::State {
    UPNPUrls urls{};
    IGDdatas data{};
    std::string internal;
};

Router::Router() : state_{std::make_unique<State>()} {}

Router::~Router() {
    FreeUPNPUrls(&state_->urls);
}

std::unique_ptr<Router> Router::find(const std::string& from) {
    constexpr int wait_ms = 2000;
    int error = 0;
    const std::unique_ptr<UPNPDev, void (*)(UPNPDev*)> devices{
        upnpDiscover(wait_ms, from.empty() ? nullptr : from.c_str(), "", UPNP_LOCAL_PORT_ANY, 0, 2, &error),
        freeUPNPDevlist};
    if (!devices) return nullptr;
    std::unique_ptr<Router> router{new Router};
    State& state = *router->state_;
    std::array<char, 64> internal{};
    // Results from 1 to below `other_device` are routers, whether or not they are online.
#if MINIUPNPC_API_VERSION >= 18
    constexpr int other_device = 4;
    const int found = UPNP_GetValidIGD(devices.get(), &state.urls, &state.data, internal.data(),
                                       internal.size(), nullptr, 0);
#else
    constexpr int other_device = 3;
    const int found =
        UPNP_GetValidIGD(devices.get(), &state.urls, &state.data, internal.data(), internal.size());
#endif
    state.internal = from.empty() ? internal.data() : from;
    return found > 0 && found < other_device ? std::move(router) : nullptr;
}

std::string Router::external_address() const {
    std::array<char, 64> text{};
    UPNP_GetExternalIPAddress(state_->urls.controlURL, state_->data.first.servicetype, text.data());
    return text.data();
}

const std::string& Router::internal_address() const {
    return state_->internal;
}

tl::expected<void, Router::Error> Router::forward(Protocol protocol, std::uint16_t external_port,
                                                  std::uint16_t internal_port,
                                                  std::chrono::seconds lease) const {
    constexpr int conflict = 718;
    constexpr int only_permanent_leases = 725;
    const int code = UPNP_AddPortMapping(
        state_->urls.controlURL, state_->data.first.servicetype, std::to_string(external_port).c_str(),
        std::to_string(internal_port).c_str(), state_->internal.c_str(), "Shrapnel", upnp_name_of(protocol),
        nullptr, std::to_string(lease.count()).c_str());
    if (code == UPNPCOMMAND_SUCCESS) return {};
    if (code == only_permanent_leases && lease.count() > 0)
        return forward(protocol, external_port, internal_port, {});
    const char* description = strupnperror(code);
    return tl::unexpected{Error{
        code == conflict, fmt::format("{}, code {}", description ? description : "unknown error", code)}};
}

void Router::stop_forwarding(Protocol protocol, std::uint16_t external_port) const {
    UPNP_DeletePortMapping(state_->urls.controlURL, state_->data.first.servicetype,
                           std::to_string(external_port).c_str(), upnp_name_of(protocol), nullptr);
}

}  // namespace shrapnel::platform
