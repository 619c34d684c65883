// A router that speaks UPnP, through miniupnpc.
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <array>

#include "platform/network/router.hpp"

namespace shrapnel::platform {
namespace {

const char* upnp_name_of(Router::Protocol protocol) {
    return protocol == Router::Protocol::udp ? "UDP" : "TCP";
}

class UpnpRouter final : public Router {
public:
    UpnpRouter() = default;
    UpnpRouter(const UpnpRouter&) = delete;
    UpnpRouter& operator=(const UpnpRouter&) = delete;
    ~UpnpRouter() override { FreeUPNPUrls(&urls_); }

    // Returns false if none of the devices is a router.
    bool choose_among(UPNPDev* devices, const std::string& from) {
        std::array<char, 64> internal{};
        // Results from 1 to below `other_device` are routers, whether or not they are online.
#if MINIUPNPC_API_VERSION >= 18
        constexpr int other_device = 4;
        const int found =
            UPNP_GetValidIGD(devices, &urls_, &data_, internal.data(), internal.size(), nullptr, 0);
#else
        constexpr int other_device = 3;
        const int found = UPNP_GetValidIGD(devices, &urls_, &data_, internal.data(), internal.size());
#endif
        internal_ = from.empty() ? internal.data() : from;
        return found > 0 && found < other_device;
    }

    std::string external_address() const override {
        std::array<char, 64> text{};
        UPNP_GetExternalIPAddress(urls_.controlURL, data_.first.servicetype, text.data());
        return text.data();
    }

    const std::string& internal_address() const override { return internal_; }

    tl::expected<Forwarding, Error> forward(const Forwarding& wanted) const override {
        constexpr int conflict = 718;
        constexpr int only_permanent_leases = 725;
        int code = add_mapping(wanted, wanted.lease);
        if (code == only_permanent_leases) code = add_mapping(wanted, {});
        if (code == UPNPCOMMAND_SUCCESS) return wanted;
        const char* description = strupnperror(code);
        return tl::unexpected{Error{
            code == conflict, fmt::format("{}, code {}", description ? description : "unknown error", code)}};
    }

    void stop_forwarding(const Forwarding& granted) const override {
        UPNP_DeletePortMapping(urls_.controlURL, data_.first.servicetype,
                               std::to_string(granted.external_port).c_str(), upnp_name_of(granted.protocol),
                               nullptr);
    }

private:
    int add_mapping(const Forwarding& wanted, std::chrono::seconds lease) const {
        return UPNP_AddPortMapping(
            urls_.controlURL, data_.first.servicetype, std::to_string(wanted.external_port).c_str(),
            std::to_string(wanted.internal_port).c_str(), internal_.c_str(), "Shrapnel",
            upnp_name_of(wanted.protocol), nullptr, std::to_string(lease.count()).c_str());
    }

    UPNPUrls urls_{};
    IGDdatas data_{};
    std::string internal_;
};

}  // namespace

std::unique_ptr<Router> find_upnp_router(const std::string& from) {
    constexpr int wait_ms = 2000;
    int error = 0;
    const std::unique_ptr<UPNPDev, void (*)(UPNPDev*)> devices{
        upnpDiscover(wait_ms, from.empty() ? nullptr : from.c_str(), "", UPNP_LOCAL_PORT_ANY, 0, 2, &error),
        freeUPNPDevlist};
    auto router = std::make_unique<UpnpRouter>();
    if (!devices || !router->choose_among(devices.get(), from)) return nullptr;
    return router;
}

}  // namespace shrapnel::platform
