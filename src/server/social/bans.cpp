#include "server/social/bans.hpp"

#include <algorithm>

#include "server/connections/disconnect.hpp"

namespace shrapnel::server {
namespace {

Date end_of(const Ban& ban) {
    return ban.ends.value_or(Date::max());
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

std::string Ban::subject() const {
    return name.empty() ? target_text() : fmt::format("{} ({})", target_text(), name);
}

std::string Ban::describe(Date now) const {
    return fmt::format("{} {}{}", subject(), length_text(now), reason.empty() ? "" : ": " + reason);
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
    entries_.emplace(ban.target, Entry{.ban = ban, .order = added_++});
    if (ban.ends) expiries_.emplace(*ban.ends, ban.target);
    if (const auto* range = std::get_if<Range>(&ban.target)) range_lengths_.insert(range->bits);
}

void BanList::remove(const Ban& ban) {
    const auto entry = entries_.find(ban.target);
    if (entry == entries_.end()) return;
    expiries_.erase({end_of(entry->second.ban), ban.target});
    entries_.erase(entry);
}

void BanList::remove_expired(Date now) {
    while (!expiries_.empty() && expiries_.begin()->first <= now) {
        entries_.erase(expiries_.begin()->second);
        expiries_.erase(expiries_.begin());
    }
}

const Ban* BanList::find(const Ban::Target& target, Date now) const {
    const auto entry = entries_.find(target);
    return entry != entries_.end() && end_of(entry->second.ban) > now ? &entry->second.ban : nullptr;
}

const Ban* BanList::find(const net::Key& key, const net::Address& address, Date now) const {
    const Ban* longest = find(key, now);
    for (const int bits : range_lengths_) {
        const Ban* ban = find(Range::around(address, bits), now);
        if (ban && (!longest || end_of(*ban) > end_of(*longest))) longest = ban;
    }
    return longest;
}

std::vector<Ban> BanList::in_force(Date now) const {
    std::vector<const Entry*> found;
    for (const auto& [target, entry] : entries_) {
        if (end_of(entry.ban) > now) found.push_back(&entry);
    }
    std::ranges::sort(found, {}, &Entry::order);
    std::vector<Ban> bans;
    bans.reserve(found.size());
    for (const Entry* entry : found) bans.push_back(entry->ban);
    return bans;
}

}  // namespace shrapnel::server
