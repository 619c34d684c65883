// Opens this machine's NAT for players who are about to dial it. A home router lets a datagram in only from
// an address to which one has gone out. The guest's Hello does the same for its own router.
#pragma once

#include <map>

#include "net/handshake.hpp"
#include "server/context.hpp"

namespace shrapnel::server {

class HolePuncher {
public:
    explicit HolePuncher(Context& context) : context_{context} {}

    // Punches toward `address` for `length` from now, or until `stop` is called for it.
    void aim_at(const net::Address& address, Duration length, net::Token token = 0) {
        constexpr std::size_t max_targets = 4 * protocol::max_migrating_players;
        if (targets_.size() >= max_targets && !targets_.contains(address)) return;
        Target& target = targets_[address];
        target.until = context_.now + length;
        target.token = token;
    }
    void stop(const net::Address& address) { targets_.erase(address); }

    void update() {
        constexpr Duration interval = 500ms;
        std::erase_if(targets_, [&](const auto& entry) { return entry.second.until < context_.now; });
        for (auto& [address, target] : targets_) {
            if (context_.now < target.next) continue;
            target.next = context_.now + interval;
            context_.outbox.push_back({address, net::pack(net::Punch{target.token})});
        }
    }

private:
    struct Target {
        Time until;
        Time next = Time::min();
        net::Token token = 0;
    };

    Context& context_;
    std::map<net::Address, Target> targets_;
};

}  // namespace shrapnel::server
