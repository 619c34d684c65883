#include "app/server/address_range.hpp"

#include "engine/text.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::app {

Result<server::Range> parse_range(std::string_view text, std::string_view expected) {
    const auto parts = split(text, '/');
    const auto address = platform::parse_ip(std::string{parts[0]});
    if (!address || parts.size() > 2) return fail("\"{}\" is no {}", clean_line(text, 70, 200), expected);
    const int most = address->family == net::Family::v4 ? 32 : 128;
    const std::int64_t bits = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : most;
    if (bits < 1 || bits > most) return fail("the number after / must be from 1 to {}", most);
    return server::Range::around(*address, static_cast<int>(bits));
}

}  // namespace shrapnel::app
