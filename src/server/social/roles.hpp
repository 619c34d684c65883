// Which players are members, moderators and admins, and which commands each role may send.
#pragma once

#include <map>

#include "engine/console/syntax.hpp"
#include "net/crypto/primitives.hpp"
#include "protocol/permissions.hpp"

namespace shrapnel::server {

using protocol::Role;

inline const char* name_of(Role role) {
    return protocol::role_names[static_cast<std::size_t>(role)];
}
std::optional<Role> find_role(std::string_view name);

struct RoleGrant {
    net::Key key{};
    std::string name{};  // The player's when the role was given, if it was known.
    Role role = Role::none;

    bool operator==(const RoleGrant&) const = default;
};

class Roles {
public:
    // Role::none takes a role away.
    void set(const RoleGrant& grant);
    Role of(const net::Key& key) const;
    bool moderates(const net::Key& key) const { return of(key) >= Role::moderator; }
    const std::map<net::Key, RoleGrant>& all() const { return grants_; }
    // It grows with each change, so that a part can tell whether there was one.
    std::uint64_t revision() const { return revision_; }

private:
    std::map<net::Key, RoleGrant> grants_;
    std::uint64_t revision_ = 0;
};

// Fails unless the role may run every command on a console line. Check the whole line before running any of
// it.
Result<> check_permission(Role role, std::string_view line);

}  // namespace shrapnel::server
