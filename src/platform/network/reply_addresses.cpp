#include "platform/network/reply_addresses.hpp"

#include <bit>
#include <random>

namespace shrapnel::platform {

std::size_t ReplyAddresses::Hash::operator()(const net::Address& address) const {
    constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15;
    static const std::uint64_t seed = std::random_device{}();
    const auto [high, low] = std::bit_cast<std::array<std::uint64_t, 2>>(address.ip);
    std::uint64_t hash = seed;
    for (const std::uint64_t word : {high, low, std::uint64_t{address.port}}) {
        hash = (hash ^ word) * odd_multiplier;
        hash ^= hash >> 32;
    }
    return hash;
}

void ReplyAddresses::remember(const net::Address& peer, net::Address local) {
    const bool v6 = local.family == net::Family::v6;
    if (v6 && local.ip[0] == 0xff) return;  // A multicast address cannot be a source.
    const bool link_local = v6 && local.ip[0] == 0xfe && local.ip[1] >> 6 == 2;
    if (!link_local) local.scope = 0;
    if (recent_.size() == generation_size) {
        older_.swap(recent_);
        recent_.clear();
    }
    recent_[peer] = local;
}

const net::Address* ReplyAddresses::source_for(const net::Address& peer) const {
    if (recent_.empty()) return nullptr;
    for (const auto* table : {&recent_, &older_}) {
        if (const auto found = table->find(peer); found != table->end()) return &found->second;
    }
    return nullptr;
}

}  // namespace shrapnel::platform
