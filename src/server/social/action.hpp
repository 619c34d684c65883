// One thing that an admin, a moderator, a vote or the server has done, as the database and the log record it.
#pragma once

#include "server/social/bans.hpp"
#include "server/social/roles.hpp"

namespace shrapnel::server {

// Who gave a command.
struct Issuer {
    std::string name = "console";
    std::optional<net::Key> key{};  // Set for a player.
    Role role = Role::admin;
};

struct BanChange {
    Ban ban;
    bool lifted = false;

    bool operator==(const BanChange&) const = default;
};

struct MuteChange {
    net::Key key{};
    std::string name{};
    std::optional<Date> ends{};
    bool lifted = false;

    bool operator==(const MuteChange&) const = default;
};

// A change to what a player may do, which outlasts the process and reaches the servers that share its
// database.
using AccessChange = std::variant<BanChange, MuteChange, RoleGrant>;

struct Action {
    Issuer issuer{};
    std::string command{};
    // Whom it was aimed at, as far as that is known.
    std::string name{};
    std::optional<net::Key> key{};
    std::string address{};
    std::string detail{};  // The reason, the role, the team, the map or the value.
    std::optional<Date> ends{};
    // These are stored in the same transaction.
    std::vector<AccessChange> changes{};
    std::optional<net::Key> forgets{};
};

}  // namespace shrapnel::server
