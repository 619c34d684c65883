#include "app/server/services/port_mapper.hpp"

#include <condition_variable>
#include <mutex>

#include "engine/time.hpp"
#include "platform/network/router.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::app {

using State = ui::PortMappingStatus::State;

// The state that the PortMapper shares with its jobs, which may outlive it.
class PortMapper::Mapping : public std::enable_shared_from_this<Mapping> {
public:
    Mapping(const net::Address& server, std::chrono::seconds lease, platform::WorkerThread& worker, Log& log)
        : server_{server}, lease_{lease}, worker_{worker}, log_{log} {}

    // Asks the router, and schedules the next request: halfway through the lease, or a minute after a
    // failure.
    void renew() {
        const ui::PortMappingStatus status = attempt();
        const std::scoped_lock lock{mutex_};
        if (stopped_) return;
        if (status != status_ && status.state == State::open)
            log_.info("the router forwards the port; friends can join {}", status.text);
        if (status != status_ && status.state == State::failed) log_.warn("{}", status.text);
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
    void remove() {
        if (router_ && external_port_ != 0) router_->stop_forwarding(external_port_);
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
                fmt::format("{} Friends outside need UDP port {} forwarded by hand to {}.", why, server_.port,
                            router_ ? router_->internal_address() : "this machine")};
    }

    ui::PortMappingStatus attempt() {
        const bool bound = server_.ip != net::Address{}.ip;
        if (server_.family != net::Family::v4 || reach_of(server_, "") == net::Reach::this_machine)
            return {State::failed,
                    fmt::format("No router can forward to {}, which sv_bind names.", server_.ip_text())};
        // A router that has restarted may have a new address, so a silent router is searched for again.
        if (!router_ || router_->external_address().empty()) {
            if (auto found = platform::Router::find(bound ? server_.ip_text() : "");
                found || external_port_ == 0)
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

    // If another machine has the external port, the next few ports are tried.
    ui::PortMappingStatus forward(const platform::Router& router, net::Address external) {
        constexpr int max_tries = 8;
        external.port = external_port_ != 0 ? external_port_ : server_.port;
        for (int tries = 1;; ++tries, ++external.port) {
            const auto done = router.forward(external.port, server_.port, lease_);
            if (done) break;
            if (done.error().port_taken) external_port_ = 0;
            if (!done.error().port_taken || tries == max_tries || external.port == UINT16_MAX)
                return failure(
                    fmt::format("Your router refused to open the port ({}).", done.error().reason));
        }
        external_port_ = external.port;
        return {State::open, external.text()};
    }

    const net::Address server_;
    const std::chrono::seconds lease_;
    std::unique_ptr<platform::Router> router_;
    std::uint16_t external_port_ = 0;

    std::mutex mutex_;
    std::condition_variable changed_;
    // The worker and the log may be used only under the lock, and only until `stopped_` is set.
    platform::WorkerThread& worker_;
    Log& log_;
    bool stopped_ = false;
    bool forwarding_ = false;
    ui::PortMappingStatus status_{State::asking, {}};
};

PortMapper::PortMapper(const net::Address& server, std::chrono::seconds lease, Log& log)
    : mapping_{std::make_shared<Mapping>(server, lease, worker_, log)} {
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
