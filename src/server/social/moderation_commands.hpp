// The commands with which admins and moderators act on players: what their arguments mean, and who may aim
// them at whom.
//
// A moderator cannot act on the host, an admin or a moderator, cannot name an address, and cannot shorten a
// ban.
#pragma once

#include "server/match/voting.hpp"

namespace shrapnel::server {

struct ModerationRequest {
    Issuer issuer{};
    Words words{};             // The command's name and its arguments, whose number has been checked.
    bool from_config = false;  // It runs again with each start.
    // The server reads neither a disk nor an IP address, so its caller fills these two in.
    std::vector<KnownPlayer> stored{};  // Those in the database who fit `player_to_look_up`.
    std::optional<Range> range{};       // The first argument, if that is an address or a range.
};

struct ModerationOutcome {
    Action action;         // It has been carried out and logged, and is yet to be stored.
    std::string answer;    // Such as "kicked Ann (player 3)".
    std::string change{};  // Such as "the ban on Ann", for an answer that says that it is not saved.
    Words removed{};       // Those whom a ban has put off the server.
};

class ModerationCommands {
public:
    struct Parts {
        const Context& context;
        const SessionTable& sessions;
        const Roster& roster;
        Moderation& moderation;
        TeamChanges& team_changes;
        Voting& voting;
        Statistics& statistics;
    };

    explicit ModerationCommands(const Parts& parts) : parts_{parts} {}

    // The name or key prefix in a command, unless it plainly means somebody who is here.
    std::optional<std::string> player_to_look_up(const Words& words) const;
    // Runs kick, mute, unmute, ban, ban_both, unban, move, veto, role or forget. One that fails changes
    // nothing.
    Result<ModerationOutcome> run(const ModerationRequest& request);

private:
    Result<ModerationOutcome> kick(const ModerationRequest& request);
    Result<ModerationOutcome> mute(const ModerationRequest& request);
    Result<ModerationOutcome> ban(const ModerationRequest& request);
    Result<ModerationOutcome> unban(const ModerationRequest& request);
    Result<ModerationOutcome> move(const ModerationRequest& request);
    Result<ModerationOutcome> veto(const ModerationRequest& request);
    Result<ModerationOutcome> role(const ModerationRequest& request);
    Result<ModerationOutcome> forget(const ModerationRequest& request);

    std::size_t words_of_name(std::span<const std::string> arguments) const;
    // These two also fail for somebody on whom the issuer may not act.
    Result<KnownPlayer> target(const ModerationRequest& request, std::string_view text) const;
    Result<Session*> present_target(const ModerationRequest& request, std::string_view text) const;
    // The end of a ban or a mute, from the words after the player.
    Result<std::optional<Date>> read_end(const Words& words) const;
    bool is_host(const KnownPlayer& player) const;
    // Whether a ban on the same target is in force that ends later.
    bool would_shorten(const Ban& ban) const;
    void ban_address_too(const Ban& on_key, const KnownPlayer& player, ModerationOutcome& outcome) const;

    Parts parts_;
};

}  // namespace shrapnel::server
