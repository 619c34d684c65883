#include "server/connections/join_policy.hpp"

#include "server/connections/disconnect.hpp"
#include "server/match/saved_players.hpp"

namespace shrapnel::server {

// A ban on an address spares moderators and admins, or a moderator could shut an admin out by banning a
// flatmate.
const Ban* JoinPolicy::ban_on(const net::Key& key, const net::Address& address) const {
    const Date today = context_.calendar();
    return roles_.moderates(key) ? bans_.find(key, today) : bans_.find(key, address, today);
}

std::optional<net::Close> JoinPolicy::reason_for_lack_of_role(const net::Key& key) const {
    using protocol::DisconnectCode;
    if (roles_.of(key) != Role::none) return std::nullopt;
    if (*context_.settings.members_only) {
        return close_reason(DisconnectCode::members_only,
                            "This server is for members. Its admin can add you by your key: " + to_hex(key));
    }
    if (std::cmp_less(sessions_.size(), public_places(context_.settings))) return std::nullopt;
    return close_reason(DisconnectCode::members_only,
                        "The server is full: its last places are reserved for members.");
}

std::optional<net::Close> JoinPolicy::reason_to_refuse(const JoinRequest& request,
                                                       const Session* replaced) const {
    using protocol::DisconnectCode;
    const net::Key& key = request.connection.peer_key();
    const net::Address& address = request.connection.peer();
    if (request.is_host) {
        if (!match_.roster().full()) return std::nullopt;
    } else if (const Ban* ban = ban_on(key, address)) {
        return ban->close_reason(context_.calendar());
    }

    if (request.connection.protocol() < match_.oldest_protocol())
        return close_as_too_old(match_.state().mode);
    // Whoever takes over their own slot adds nobody, whatever the limits have become since they joined.
    if (replaced && replaced->joined_from() == address.subscriber()) return std::nullopt;
    const int max_players = *context_.settings.max_players;
    if (!replaced && std::cmp_greater_equal(sessions_.size(), max_players))
        return close_reason(DisconnectCode::full, std::to_string(max_players));
    if (!replaced) {
        if (auto reason = reason_for_lack_of_role(key)) return reason;
    }
    const auto left = left_at_.find(key);
    const bool returns =
        replaced || (left != left_at_.end() && context_.now - left->second < SavedPlayers::expected_for);
    if (!returns && shedder_.shedding() >= Shedding::new_joins) return close_reason(DisconnectCode::busy);

    const int max_per_ip = *context_.settings.max_per_ip;
    if (max_per_ip > 0 &&
        std::ranges::count(sessions_.all(), address.subscriber(), &Session::joined_from) >= max_per_ip)
        return close_reason(DisconnectCode::address_limit, std::to_string(max_per_ip));
    return std::nullopt;
}

void JoinPolicy::note_left(const net::Key& key) {
    std::erase_if(left_at_, [&](const auto& entry) {
        return context_.now - entry.second >= SavedPlayers::expected_for;
    });
    if (left_at_.size() < SavedPlayers::max_saved) left_at_[key] = context_.now;
}

}  // namespace shrapnel::server
