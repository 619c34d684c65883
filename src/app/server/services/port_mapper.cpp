#include "app/server/services/port_mapper.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "app/server/share_addresses.hpp"
#include "engine/time.hpp"
#include "platform/network/router.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::app {

using State = ui::PortMappingStatus::State;
using platform::Router;

// The state that the PortMapper shares with its jobs, which may outlive it.
class PortMapper::Mapping : public std::enable_shared_from_this<Mapping> {
public:
    Mapping(const net::Address& server, bool with_tcp, std::chrono::seconds lease,
            platform::WorkerThread& worker, Log& log)
        : server_{server}, with_tcp_{with_tcp}, lease_{lease}, worker_{worker}, log_{log} {}

    // Asks the router, and schedules the next request: halfway through the lease, or a minute after a
    // failure.
    void renew() {
        const ui::PortMappingStatus status = attempt();
        const std::scoped_lock lock{mutex_};
        if (stopped_) return;
        if (status.text != status_.text || status.browser.url != status_.browser.url) log_change(status);
        status_ = status;
        worker_.post_after(status.state == State::open ? time_to_renewal() : 60s,
                           [self = shared_from_this()] { self->renew(); });
    }

    void stop() {
        std::unique_lock lock{mutex_};
        stopped_ = true;
        worker_.post([self = shared_from_this()] { self->remove(); });
        changed_.wait_for(lock, 1s, [this] { return !forwarding_; });
    }

    ui::PortMappingStatus status() {
        const std::scoped_lock lock{mutex_};
        return status_;
    }

private:
    void log_change(const ui::PortMappingStatus& status) {
        if (status.state == State::failed) log_.warn("{}", status.text);
        if (status.state != State::open) return;
        log_.info("the router forwards the port; friends can join {}", status.text);
        if (!status.browser.url.empty()) {
            log_.info("in a browser they can open {}", status.browser.url);
        } else if (with_tcp_) {
            log_.warn("the router does not forward TCP port {}, so browsers outside cannot join",
                      server_.port);
        }
    }

    void remove() {
        for (const Router::Forwarding& held : {udp_, tcp_}) {
            if (router_ && held.external_port != 0) router_->stop_forwarding(held);
        }
        set_forwarding(false);
    }

    // Returns false if the mapper has been stopped.
    bool set_forwarding(bool forwarding) {
        const std::scoped_lock lock{mutex_};
        forwarding_ = forwarding;
        changed_.notify_all();
        return !stopped_;
    }

    ui::PortMappingStatus failure(std::string_view why) const {
        return {State::failed,
                fmt::format("{} Friends outside need UDP port {} forwarded by hand to {}.{}", why,
                            server_.port, router_ ? router_->internal_address() : "this machine",
                            with_tcp_ ? " Browsers need that TCP port too." : "")};
    }

    ui::PortMappingStatus attempt() {
        const bool bound = server_.ip != net::Address{}.ip;
        if (server_.family != net::Family::v4 || reach_of(server_, "") == net::Reach::this_machine)
            return {State::failed,
                    fmt::format("No router can forward to {}, which sv_bind names.", server_.ip_text())};
        // A router that has restarted may have a new address, so a silent router is searched for again.
        if (!router_ || router_->external_address().empty()) {
            if (auto found = find_router(bound ? server_.ip_text() : ""); found || udp_.external_port == 0)
                router_ = std::move(found);
        }
        if (!router_)
            return failure("No router answered; UPnP and NAT-PMP may be switched off in its settings.");

        const auto external = platform::parse_ip(router_->external_address());
        if (!external || external->ip == net::Address{}.ip ||
            reach_of(*external, "") != net::Reach::internet) {
            return {State::failed,
                    fmt::format(
                        "Your router has no public address{}: it is offline, or behind a second NAT, such as "
                        "another router or "
                        "your provider's. Forward UDP port {} by hand on both, ending at {}, or use a VPN.",
                        external ? fmt::format(" (it has {})", external->ip_text()) : "", server_.port,
                        router_->internal_address())};
        }
        return set_forwarding(true) ? forward(*router_, *external) : ui::PortMappingStatus{};
    }

    static std::unique_ptr<Router> find_router(const std::string& from) {
        if (auto router = platform::find_upnp_router(from)) return router;
        return platform::find_nat_pmp_router(from);
    }

    ui::PortMappingStatus forward(const Router& router, net::Address external) {
        if (const auto done = forward_port(router, server_.port, udp_); !done)
            return failure(fmt::format("Your router refused to open the port ({}).", done.error()));
        external.port = udp_.external_port;
        ui::PortMappingStatus status{State::open, external.text()};
        if (with_tcp_ && forward_port(router, udp_.external_port, tcp_)) {
            external.port = tcp_.external_port;
            status.browser = browser_link(external.text());
        }
        return status;
    }

    // Renews `held`, or if that has no external port, asks for `preferred`. If another machine has that port,
    // the next few are tried.
    Result<> forward_port(const Router& router, std::uint16_t preferred, Router::Forwarding& held) const {
        constexpr int max_tries = 8;
        Router::Forwarding wanted{.protocol = held.protocol,
                                  .external_port = held.external_port != 0 ? held.external_port : preferred,
                                  .internal_port = server_.port,
                                  .lease = lease_};
        for (int tries = 1;; ++tries, ++wanted.external_port) {
            const auto granted = router.forward(wanted);
            if (granted) {
                held = *granted;
                return {};
            }
            if (granted.error().port_taken) held.external_port = 0;
            if (!granted.error().port_taken || tries == max_tries || wanted.external_port == UINT16_MAX)
                return fail("{}", granted.error().reason);
        }
    }

    // A router may grant a shorter lease than was asked for.
    std::chrono::seconds time_to_renewal() const {
        std::chrono::seconds shortest = std::min(lease_, udp_.lease);
        if (tcp_.external_port != 0) shortest = std::min(shortest, tcp_.lease);
        return std::max(shortest / 2, 1s);
    }

    const net::Address server_;
    const bool with_tcp_;
    const std::chrono::seconds lease_;
    std::unique_ptr<Router> router_;
    // What the router has granted. The external port is zero while there is none.
    Router::Forwarding udp_{.protocol = Router::Protocol::udp};
    Router::Forwarding tcp_{.protocol = Router::Protocol::tcp};

    std::mutex mutex_;
    std::condition_variable changed_;
    // The worker and the log may be used only under the lock, and only until `stopped_` is set.
    platform::WorkerThread& worker_;
    Log& log_;
    bool stopped_ = false;
    bool forwarding_ = false;
    ui::PortMappingStatus status_{State::asking, {}};
};

PortMapper::PortMapper(const net::Address& server, bool with_tcp, std::chrono::seconds lease, Log& log)
    : with_tcp_{with_tcp}, mapping_{std::make_shared<Mapping>(server, with_tcp, lease, worker_, log)} {
    worker_.post([mapping = mapping_] { mapping->renew(); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): running out of memory here should end the program.
PortMapper::~PortMapper() {
    mapping_->stop();
}

ui::PortMappingStatus PortMapper::status() const {
    return mapping_->status();
}

}  // namespace shrapnel::app
