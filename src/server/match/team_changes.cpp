#include "server/match/team_changes.hpp"

#include "server/match/match.hpp"
#include "server/match/teams.hpp"

namespace shrapnel::server {

void change_team(Time now, const Match& match, Session& session, const protocol::TeamChoice& choice) {
    // Changing sides or watching takes a player out of danger at once, so the way back takes a while.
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
