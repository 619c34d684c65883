// Kicks, bans and mutes. None of them applies to the host.
#pragma once

#include "server/connections/membership.hpp"

namespace shrapnel::server {

class Moderation {
public:
    struct Parts {
        const Context& context;
        const SessionTable& sessions;
        const Roster& roster;
        BanList& bans;
        Mutes& mutes;
        Membership& membership;
        Chat& chat;
    };

    explicit Moderation(const Parts& parts) : parts_{parts} {}

    // A guest is a player who is neither a bot nor the host.
    Result<Session*> find_guest(std::string_view id_or_name) const;
    // These two return whom they hit, as `name_and_id` writes it.
    Result<std::string> kick(std::string_view id_or_name, const std::string& reason);
    // A length of zero ends the mute. It goes by key, so it also hits that player's other windows.
    Result<std::string> mute(std::string_view id_or_name, Duration length);

    const BanList& bans() const { return parts_.bans; }
    // It also disconnects every guest whom the ban covers, and returns who they were.
    std::vector<std::string> ban(const Ban& ban);
    void unban(const Ban& ban) { parts_.bans.remove(ban); }

private:
    Parts parts_;
};

}  // namespace shrapnel::server
