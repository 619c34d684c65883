#include "server/social/bans.hpp"

#include <algorithm>

#include "server/connections/disconnect.hpp"

namespace shrapnel::server {
namespace {

bool is_in_force(const Ban& ban, Date now) {
    return ban.ends.value_or(Date::max()) > now;
}

}  // namespace

Range Range::around(net::Address address, int bits) {
    for (int left = bits; std::uint8_t& byte : address.ip) {
        byte &= static_cast<std::uint8_t>(0xff00 >> std::clamp(left, 0, 8));
        left -= 8;
    }
    return {{address.family, address.ip}, bits};
}

bool Ban::covers(const net::Key& key, const net::Address& address) const {
    const auto* range = std::get_if<Range>(&target);
    return range ? range->contains(address) : std::get<net::Key>(target) == key;
}

std::string Ban::target_text() const {
    const auto* range = std::get_if<Range>(&target);
    if (!range) return to_hex(std::get<net::Key>(target));
    const bool single = range->bits == (range->first.family == net::Family::v4 ? 32 : 128);
    return single ? range->first.ip_text() : fmt::format("{}/{}", range->first.ip_text(), range->bits);
}

std::string Ban::length_text(Date now) const {
    if (!ends) return "for ever";
    const auto minutes = std::chrono::ceil<std::chrono::minutes>(*ends - now).count();
    if (minutes <= 1) return "for another minute";
    if (minutes <= 120) return fmt::format("for another {} minutes", minutes);
    const auto hours = (minutes + 59) / 60;
    return hours <= 48 ? fmt::format("for another {} hours", hours)
                       : fmt::format("for another {} days", (hours + 23) / 24);
}

net::Close Ban::close_reason(Date now) const {
    const std::string text = length_text(now) + (reason.empty() ? "." : ": " + reason);
    return server::close_reason(protocol::DisconnectCode::banned, clean_close_text(text));
}

void BanList::add(const Ban& ban) {
    remove(ban);
    bans_.push_back(ban);
}

void BanList::remove(const Ban& ban) {
    std::erase_if(bans_, [&](const Ban& old) { return old.target == ban.target; });
}

const Ban* BanList::find(const net::Key& key, const net::Address& address, Date now) const {
    const auto found = std::ranges::find_if(
        bans_, [&](const Ban& ban) { return is_in_force(ban, now) && ban.covers(key, address); });
    return found == bans_.end() ? nullptr : &*found;
}

std::vector<Ban> BanList::in_force(Date now) const {
    std::vector<Ban> bans;
    std::ranges::copy_if(bans_, std::back_inserter(bans),
                         [&](const Ban& ban) { return is_in_force(ban, now); });
    return bans;
}

}  // namespace shrapnel::server
