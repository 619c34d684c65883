// Carries out kicks, bans, mutes and roles, whoever has decided on them. None of them applies to the host.
#pragma once

#include "server/connections/membership.hpp"
#include "server/social/targets.hpp"

namespace shrapnel::server {

class Moderation {
public:
    struct Parts {
        Context& context;
        const SessionTable& sessions;
        const Roster& roster;
        BanList& bans;
        Mutes& mutes;
        Roles& roles;
        Membership& membership;
        Chat& chat;
    };

    explicit Moderation(const Parts& parts) : parts_{parts} {}

    // Finds a person by id, name or key prefix. A name that somebody here has means that player. Otherwise
    // those in `stored` count too.
    Result<KnownPlayer> find(std::string_view text, std::span<const KnownPlayer> stored = {}) const;
    // The same for a guest, who is on the server and is not the host.
    Result<Session*> find_guest(std::string_view text) const;

    void kick(Session& guest, const std::string& reason);
    // It also disconnects every guest whom the ban covers, and returns who they were.
    std::vector<std::string> ban(const Ban& ban);
    void unban(const Ban& ban) { parts_.bans.remove(ban); }
    // Returns whom it has disconnected. A change that is in force already does nothing.
    std::vector<std::string> apply(const AccessChange& change);
    // Logs an action that no command has asked for, and passes it on to be stored.
    void record(Action action);

    const BanList& bans() const { return parts_.bans; }
    const Roles& roles() const { return parts_.roles; }
    bool is_muted(const net::Key& key) const { return parts_.mutes.contains(parts_.context.now, key); }

private:
    void change_mute(const MuteChange& change);
    void change_role(const RoleGrant& grant);

    Parts parts_;
};

}  // namespace shrapnel::server
