#include "app/services/port_mapper.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "engine/time.hpp"
#include "platform/network/router.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::app {

using State = ui::RouterNews::State;

class PortMapper::Job {
public:
    Job(const net::Address& server, std::chrono::seconds lease, Log& log)
        : server_{server}, lease_{lease}, log_{&log} {}

    void run() {
        for (bool wanted = true; wanted;) {
            const ui::RouterNews news = attempt();
            std::unique_lock lock{mutex_};
            if (log_ && news != news_ && news.state == State::open)
                log_->info("the router forwards the port; friends can join {}", news.text);
            if (log_ && news != news_ && news.state == State::failed) log_->warn("{}", news.text);
            news_ = news;
            wanted = !changed_.wait_for(lock, news.state == State::open ? lease_ / 2 : 60s,
                                        [this] { return !log_; });
        }
        if (router_ && outer_port_ != 0) router_->stop_forwarding(outer_port_);
        set_forwarding(false);
    }

    void stop() {
        std::unique_lock lock{mutex_};
        log_ = nullptr;
        changed_.notify_all();
        changed_.wait_for(lock, 1s, [this] { return !forwarding_; });
    }

    ui::RouterNews news() {
        const std::scoped_lock lock{mutex_};
        return news_;
    }

private:
    // False if it has been told to stop.
    bool set_forwarding(bool forwarding) {
        const std::scoped_lock lock{mutex_};
        forwarding_ = forwarding;
        changed_.notify_all();
        return log_ != nullptr;
    }

    ui::RouterNews failure(std::string_view why) const {
        return {State::failed,
                fmt::format("{} Friends outside need UDP port {} forwarded by hand to {}.", why, server_.port,
                            router_ ? router_->inner_address() : "this machine")};
    }

    ui::RouterNews attempt() {
        const bool bound = server_.ip != net::Address{}.ip;
        if (server_.family != net::Family::v4 || reach_of(server_, "") == net::Reach::this_machine)
            return {State::failed,
                    fmt::format("No router can forward to {}, which sv_bind names.", server_.ip_text())};
        // One that has restarted may have moved.
        if (!router_ || router_->outer_address().empty()) {
            if (auto found = platform::Router::find(bound ? server_.ip_text() : "");
                found || outer_port_ == 0)
                router_ = std::move(found);
        }
        if (!router_) return failure("No UPnP router answered; UPnP may be switched off in its settings.");

        const auto outer = platform::parse_ip(router_->outer_address());
        if (!outer || outer->ip == net::Address{}.ip || reach_of(*outer, "") != net::Reach::internet) {
            return {State::failed,
                    fmt::format(
                        "Your router has no public address{}: it is offline, or behind a second NAT, such as "
                        "another router or "
                        "your provider's. Forward UDP port {} by hand on both, ending at {}, or use a VPN.",
                        outer ? fmt::format(" (it has {})", outer->ip_text()) : "", server_.port,
                        router_->inner_address())};
        }
        return set_forwarding(true) ? forward(*router_, *outer) : ui::RouterNews{};
    }

    // If another machine has the port, one of the next will do.
    ui::RouterNews forward(const platform::Router& router, net::Address outer) {
        outer.port = outer_port_ != 0 ? outer_port_ : server_.port;
        for (int tries = 1;; ++tries, ++outer.port) {
            const auto done = router.forward(outer.port, server_.port, lease_);
            if (done) break;
            if (done.error().port_taken) outer_port_ = 0;
            if (!done.error().port_taken || tries == 8 || outer.port == UINT16_MAX)
                return failure(fmt::format("Your router refused to open the port ({}).", done.error().why));
        }
        outer_port_ = outer.port;
        return {State::open, outer.text()};
    }

    const net::Address server_;
    const std::chrono::seconds lease_;
    std::unique_ptr<platform::Router> router_;
    std::uint16_t outer_port_ = 0;

    std::mutex mutex_;
    std::condition_variable changed_;
    Log* log_;  // Null once it has been told to stop.
    bool forwarding_ = false;
    ui::RouterNews news_{State::asking, {}};
};

PortMapper::PortMapper(const net::Address& server, std::chrono::seconds lease, Log& log)
    : job_{std::make_shared<Job>(server, lease, log)} {
    std::thread{[job = job_] { job->run(); }}.detach();
}

PortMapper::~PortMapper() {
    job_->stop();
}

ui::RouterNews PortMapper::news() const {
    return job_->news();
}

}  // namespace shrapnel::app
