// A router that speaks NAT-PMP (RFC 6886), through libnatpmp. There is no search: the default gateway is
// asked.
#include <natpmp.h>

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <sys/socket.h>
#endif

#include <cstring>
#include <thread>

#include "net/address.hpp"
#include "platform/network/router.hpp"

namespace shrapnel::platform {
namespace {

std::string dotted_quad(const in_addr& ip) {
    net::Address address{net::Family::v4};
    std::memcpy(address.ip.data(), &ip, sizeof ip);
    return address.ip_text();
}

// One request and its answer. Each has a socket of its own, so that a late answer is never taken for that to
// the next request. An error is one of libnatpmp's codes.
class NatPmpExchange {
public:
    using Answer = tl::expected<natpmpresp_t, int>;

    // A `gateway` of zero means the system's default one.
    explicit NatPmpExchange(std::uint32_t gateway)
        : error_{initnatpmp(&state_, gateway != 0 ? 1 : 0, gateway)} {}
    NatPmpExchange(const NatPmpExchange&) = delete;
    NatPmpExchange& operator=(const NatPmpExchange&) = delete;
    ~NatPmpExchange() {
        if (error_ != NATPMP_ERR_SOCKETERROR) closenatpmp(&state_);
    }

    std::uint32_t gateway() const { return state_.gateway; }

    // The address that requests come from. Empty if there is no gateway.
    std::string own_address() const {
        sockaddr_in own{};
        socklen_t size = sizeof own;
        if (error_ != 0 || getsockname(state_.s, reinterpret_cast<sockaddr*>(&own), &size) != 0) return "";
        return dotted_quad(own.sin_addr);
    }

    Answer ask_address() {
        if (error_ != 0) return tl::unexpected{error_};
        return await(sendpublicaddressrequest(&state_), NATPMP_RESPTYPE_PUBLICADDRESS);
    }

    Answer ask_mapping(const Router::Forwarding& wanted) {
        if (error_ != 0) return tl::unexpected{error_};
        const bool udp = wanted.protocol == Router::Protocol::udp;
        const int sent = sendnewportmappingrequest(&state_, udp ? NATPMP_PROTOCOL_UDP : NATPMP_PROTOCOL_TCP,
                                                   wanted.internal_port, wanted.external_port,
                                                   static_cast<std::uint32_t>(wanted.lease.count()));
        return await(sent, udp ? NATPMP_RESPTYPE_UDPPORTMAPPING : NATPMP_RESPTYPE_TCPPORTMAPPING);
    }

private:
    // The library sends again after 0.25, 0.75 and 1.75 s. Left alone, it would go on for two minutes.
    Answer await(int sent, int type) {
        constexpr std::chrono::seconds timeout{2};
        constexpr std::chrono::milliseconds poll_interval{5};
        if (sent < 0) return tl::unexpected{sent};
        const auto deadline = std::chrono::steady_clock::now() + timeout;
        while (std::chrono::steady_clock::now() < deadline) {
            natpmpresp_t answer{};
            const int code = readnatpmpresponseorretry(&state_, &answer);
            if (code == 0 && answer.type == type) return answer;
            if (code != NATPMP_TRYAGAIN)
                return tl::unexpected{code == 0 ? NATPMP_ERR_UNSUPPORTEDOPCODE : code};
            std::this_thread::sleep_for(poll_interval);
        }
        return tl::unexpected{NATPMP_ERR_NOGATEWAYSUPPORT};
    }

    natpmp_t state_{};
    int error_;
};

std::string nat_pmp_reason(int code) {
    switch (code) {
        case NATPMP_ERR_NOTAUTHORIZED: return "NAT-PMP: not allowed";
        case NATPMP_ERR_NETWORKFAILURE: return "NAT-PMP: its network has failed";
        case NATPMP_ERR_OUTOFRESOURCES: return "NAT-PMP: no port to spare";
        case NATPMP_ERR_NOGATEWAYSUPPORT: return "NAT-PMP: no answer";
        default: return fmt::format("NAT-PMP: error {}", code);
    }
}

class NatPmpRouter final : public Router {
public:
    NatPmpRouter(std::uint32_t gateway, std::string internal)
        : gateway_{gateway}, internal_{std::move(internal)} {}

    std::string external_address() const override {
        const auto answer = NatPmpExchange{gateway_}.ask_address();
        return answer ? dotted_quad(answer->pnu.publicaddress.addr) : "";
    }

    const std::string& internal_address() const override { return internal_; }

    // If the port is taken, the router picks another by itself.
    tl::expected<Forwarding, Error> forward(const Forwarding& wanted) const override {
        const auto answer = NatPmpExchange{gateway_}.ask_mapping(wanted);
        if (!answer) return tl::unexpected{Error{.reason = nat_pmp_reason(answer.error())}};
        Forwarding granted = wanted;
        granted.external_port = answer->pnu.newportmapping.mappedpublicport;
        granted.lease = std::chrono::seconds{answer->pnu.newportmapping.lifetime};
        if (granted.external_port == 0 || granted.lease.count() == 0)
            return tl::unexpected{Error{.reason = nat_pmp_reason(NATPMP_ERR_OUTOFRESOURCES)}};
        return granted;
    }

    // A mapping is removed by asking for it with no external port and no lease.
    void stop_forwarding(const Forwarding& granted) const override {
        NatPmpExchange{gateway_}.ask_mapping(
            {.protocol = granted.protocol, .internal_port = granted.internal_port});
    }

private:
    std::uint32_t gateway_;
    std::string internal_;
};

}  // namespace

std::unique_ptr<Router> find_nat_pmp_router(const std::string& from) {
    NatPmpExchange exchange{0};
    std::string internal = exchange.own_address();
    // The router forwards only to the address that asks, which is of no use to a server that is bound to
    // another.
    if (internal.empty() || (!from.empty() && from != internal)) return nullptr;
    // A router that has no public address reports a network failure, and is a router all the same.
    const auto answer = exchange.ask_address();
    if (!answer && answer.error() != NATPMP_ERR_NETWORKFAILURE) return nullptr;
    return std::make_unique<NatPmpRouter>(exchange.gateway(), std::move(internal));
}

}  // namespace shrapnel::platform
