#include "server/social/roles.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::server {

std::optional<Role> find_role(std::string_view name) {
    const auto* found = std::ranges::find(protocol::role_names, lower_ascii(name));
    if (found == protocol::role_names.end()) return std::nullopt;
    return static_cast<Role>(found - protocol::role_names.begin());
}

void Roles::set(const RoleGrant& grant) {
    ++revision_;
    if (grant.role == Role::none) {
        grants_.erase(grant.key);
    } else {
        grants_[grant.key] = grant;
    }
}

Role Roles::of(const net::Key& key) const {
    const auto grant = grants_.find(key);
    return grant == grants_.end() ? Role::none : grant->second.role;
}

// The list says what is allowed, so a new command is for admins unless it is added here.
Result<> check_permission(Role role, std::string_view line) {
    const Words for_moderators{"kick", "mute", "unmute", "ban", "ban_both", "move", "map", "veto"};
    if (role == Role::admin) return {};
    if (role != Role::moderator) return fail("only a moderator or an admin can run commands on this server");
    const auto commands = parse_line(line);
    if (!commands) return fail(commands);
    for (const Words& words : *commands) {
        if (std::ranges::count(for_moderators, lower_ascii(words[0])) == 0)
            return fail("a moderator can use only {}", join(for_moderators, ", "));
    }
    return {};
}

}  // namespace shrapnel::server
