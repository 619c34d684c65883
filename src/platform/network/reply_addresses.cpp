#include "platform/network/reply_addresses.hpp"

#include <bit>
#include <cstring>
#include <random>

namespace shrapnel::platform {
namespace {

template <typename PacketInfo>
PacketInfo content_of(const cmsghdr& message) {
    PacketInfo info{};
    std::memcpy(&info, CMSG_DATA(&message), sizeof info);
    return info;
}

template <typename PacketInfo>
ReplyAddresses::ControlMessage control_message(int level, int type, const PacketInfo& info) {
    const cmsghdr header{.cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = level, .cmsg_type = type};
    ReplyAddresses::ControlMessage message{.size = CMSG_SPACE(sizeof info)};
    std::memcpy(message.bytes.data(), &header, sizeof header);
    std::memcpy(&message.bytes[CMSG_LEN(0)], &info, sizeof info);
    return message;
}

ReplyAddresses::ControlMessage reply_to(const cmsghdr& received) {
    if (received.cmsg_level == IPPROTO_IP) {
        // For a broadcast, ipi_spec_dst is the address of the interface that received it.
        in_pktinfo source{};
        source.ipi_spec_dst = content_of<in_pktinfo>(received).ipi_spec_dst;
        return control_message(IPPROTO_IP, IP_PKTINFO, source);
    }
    auto source = content_of<in6_pktinfo>(received);
    if (IN6_IS_ADDR_MULTICAST(&source.ipi6_addr)) return {};
    // A link-local address is the exception: it means nothing without its interface.
    if (!IN6_IS_ADDR_LINKLOCAL(&source.ipi6_addr)) source.ipi6_ifindex = 0;
    return control_message(IPPROTO_IPV6, IPV6_PKTINFO, source);
}

}  // namespace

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

void ReplyAddresses::remember(const net::Address& peer, const cmsghdr& packet_info) {
    if (recent_.size() == generation_size) {
        older_.swap(recent_);
        recent_.clear();
    }
    recent_[peer] = reply_to(packet_info);
}

ReplyAddresses::ControlMessage ReplyAddresses::control_for(const net::Address& peer) const {
    for (const auto* table : {&recent_, &older_}) {
        if (const auto found = table->find(peer); found != table->end()) return found->second;
    }
    return {};
}

}  // namespace shrapnel::platform
