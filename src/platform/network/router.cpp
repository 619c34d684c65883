#include "platform/network/router.hpp"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <array>

namespace shrapnel::platform {

struct Router::State {
    UPNPUrls urls{};
    IGDdatas data{};
    std::string inner;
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
    std::array<char, 64> inner{};
    // The results below the last are routers, with or without a way out. The last is some other device.
#if MINIUPNPC_API_VERSION >= 18
    constexpr int other_device = 4;
    const int found =
        UPNP_GetValidIGD(devices.get(), &state.urls, &state.data, inner.data(), inner.size(), nullptr, 0);
#else
    constexpr int other_device = 3;
    const int found = UPNP_GetValidIGD(devices.get(), &state.urls, &state.data, inner.data(), inner.size());
#endif
    state.inner = from.empty() ? inner.data() : from;
    return found > 0 && found < other_device ? std::move(router) : nullptr;
}

std::string Router::outer_address() const {
    std::array<char, 64> text{};
    UPNP_GetExternalIPAddress(state_->urls.controlURL, state_->data.first.servicetype, text.data());
    return text.data();
}

const std::string& Router::inner_address() const {
    return state_->inner;
}

tl::expected<void, Router::Refusal> Router::forward(std::uint16_t outer_port, std::uint16_t inner_port,
                                                    std::chrono::seconds lease) const {
    constexpr int conflict = 718;
    constexpr int only_permanent_leases = 725;
    const int code = UPNP_AddPortMapping(state_->urls.controlURL, state_->data.first.servicetype,
                                         std::to_string(outer_port).c_str(),
                                         std::to_string(inner_port).c_str(), state_->inner.c_str(),
                                         "Shrapnel", "UDP", nullptr, std::to_string(lease.count()).c_str());
    if (code == UPNPCOMMAND_SUCCESS) return {};
    if (code == only_permanent_leases && lease.count() > 0) return forward(outer_port, inner_port, {});
    const char* words = strupnperror(code);
    return tl::unexpected{
        Refusal{code == conflict, fmt::format("{}, code {}", words ? words : "unknown error", code)}};
}

void Router::stop_forwarding(std::uint16_t outer_port) const {
    UPNP_DeletePortMapping(state_->urls.controlURL, state_->data.first.servicetype,
                           std::to_string(outer_port).c_str(), "UDP", nullptr);
}

}  // namespace shrapnel::platform
