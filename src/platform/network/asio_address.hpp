// Converts between our addresses and Asio's. Include it only from a .cpp file that needs Asio anyway, because
// Asio is slow to compile.
#pragma once

#include <algorithm>
#include <boost/asio/ip/address.hpp>

#include "net/address.hpp"

namespace shrapnel::platform {

namespace asio = boost::asio;

inline net::Address from_asio(const asio::ip::address& ip, std::uint16_t port) {
    if (ip.is_v6() && !ip.to_v6().is_v4_mapped()) {
        return {net::Family::v6, ip.to_v6().to_bytes(), port,
                static_cast<std::uint32_t>(ip.to_v6().scope_id())};
    }
    net::Address address{net::Family::v4, {}, port};
    const auto v4 = ip.is_v4() ? ip.to_v4() : asio::ip::make_address_v4(asio::ip::v4_mapped, ip.to_v6());
    std::ranges::copy(v4.to_bytes(), address.ip.begin());
    return address;
}

inline asio::ip::address ip_to_asio(const net::Address& address) {
    const auto& ip = address.ip;
    if (address.family == net::Family::v6) return asio::ip::address_v6{ip, address.scope};
    return asio::ip::address_v4{{ip[0], ip[1], ip[2], ip[3]}};
}

}  // namespace shrapnel::platform
