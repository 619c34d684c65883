#include "server/match/team_changes.hpp"

#include "server/match/match.hpp"
#include "server/match/teams.hpp"

namespace shrapnel::server {

void change_team(Time now, const Match& match, Session& session, const protocol::TeamChoice& choice) {
    // Joining a team gives a fresh life, so it must not be quicker than dying and respawning.
    constexpr std::chrono::seconds cooldown = 10s;
    protocol::PlayerInfo& player = session.player();
    if (!choice.watch && session.in_match() && now < session.team_changed_at + cooldown) {
        session.send_notice(fmt::format("Wait {} seconds after changing sides.", cooldown.count()));
        return;
    }
    if (!choice.watch && choice.team != game::Team::none) {
        if (const auto allowed = check_team_change(match.roster(), match.mode(), player.id, choice.team);
            !allowed) {
            session.send_notice(allowed.error());
            return;
        }
        player.team = choice.team;
    }
    player.wants_to_watch = choice.watch;
    session.team_changed_at = now;
}

}  // namespace shrapnel::server
