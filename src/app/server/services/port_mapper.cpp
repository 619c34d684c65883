#include "app/server/services/port_mapper.hpp"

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
        worker_.post_after(status.state == State::open ? lease_ / 2 : 60s,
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
        if (router_ && udp_port_ != 0) router_->stop_forwarding(Router::Protocol::udp, udp_port_);
        if (router_ && tcp_port_ != 0) router_->stop_forwarding(Router::Protocol::tcp, tcp_port_);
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
            if (auto found = Router::find(bound ? server_.ip_text() : ""); found || udp_port_ == 0)
                router_ = std::move(found);
        }
        if (!router_) return failure("No UPnP router answered; UPnP may be switched off in its settings.");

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

    ui::PortMappingStatus forward(const Router& router, net::Address external) {
        if (const auto done = forward_port(router, Router::Protocol::udp, server_.port, udp_port_); !done)
            return failure(fmt::format("Your router refused to open the port ({}).", done.error()));
        external.port = udp_port_;
        ui::PortMappingStatus status{State::open, external.text()};
        if (with_tcp_ && forward_port(router, Router::Protocol::tcp, udp_port_, tcp_port_)) {
            external.port = tcp_port_;
            status.browser = browser_link(external.text());
        }
        return status;
    }

    // Renews `held`, or if that is zero, asks for `preferred`. If another machine has that external port, the
    // next few are tried.
    Result<> forward_port(const Router& router, Router::Protocol protocol, std::uint16_t preferred,
                          std::uint16_t& held) const {
        constexpr int max_tries = 8;
        std::uint16_t port = held != 0 ? held : preferred;
        for (int tries = 1;; ++tries, ++port) {
            const auto done = router.forward(protocol, port, server_.port, lease_);
            if (done) break;
            if (done.error().port_taken) held = 0;
            if (!done.error().port_taken || tries == max_tries || port == UINT16_MAX)
                return fail("{}", done.error().reason);
        }
        held = port;
        return {};
    }

    const net::Address server_;
    const bool with_tcp_;
    const std::chrono::seconds lease_;
    std::unique_ptr<Router> router_;
    // The ports on the router's outside. Zero while there is none.
    std::uint16_t udp_port_ = 0;
    std::uint16_t tcp_port_ = 0;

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
