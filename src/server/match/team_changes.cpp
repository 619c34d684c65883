#include "server/match/team_changes.hpp"

namespace shrapnel::server {

Result<> TeamChanges::change(protocol::PlayerInfo& player, const protocol::TeamChoice& choice,
                             Balancing balancing) const {
    if (!choice.watch && choice.team != game::Team::none) {
        auto allowed = check_team_change(match_.roster(), match_.mode(), player.id, choice.team, balancing);
        if (!allowed) return allowed;
        player.team = choice.team;
    }
    player.wants_to_watch = choice.watch;
    return {};
}

void TeamChanges::request(Session& session, const protocol::TeamChoice& choice) {
    // Changing sides or watching takes a player out of danger at once, so the way back takes a while.
    constexpr std::chrono::seconds cooldown = 10s;
    if (*context_.settings.lock_teams) {
        session.send_notice("The teams are locked.");
    } else if (!choice.watch && session.in_match() && context_.now < session.team_changed_at + cooldown) {
        session.send_notice(fmt::format("Wait {} seconds after changing sides.", cooldown.count()));
    } else if (const auto changed = change(session.player(), choice, balancing_of(context_.settings));
               !changed) {
        session.send_notice(changed.error());
    } else {
        session.team_changed_at = context_.now;
        session.activity.watches_for_idling = false;
    }
}

Result<> TeamChanges::move(Session& session, const protocol::TeamChoice& choice) {
    return change(session.player(), choice, Balancing::off).map([&] {
        match_.pin_to_team(session.id());
        session.team_changed_at = context_.now;
        session.activity.inactive_for = {};
        session.activity.watches_for_idling = false;
    });
}

void TeamChanges::on_join(Session& session) {
    const auto left = teams_of_leavers_.extract(session.key());
    protocol::PlayerInfo& player = session.player();
    if (!*context_.settings.lock_teams || player.role == protocol::PlayerRole::host) return;
    if (left) player.team = left.mapped();
    player.wants_to_watch = !player.team;
    if (player.wants_to_watch)
        session.send_notice("The teams are locked, so you watch until an admin moves you.");
}

// SavedPlayers keeps a team only for the round, and a tournament has several.
void TeamChanges::on_leave(const Session& session) {
    const std::optional<game::Team> team = session.player().team;
    if (!*context_.settings.lock_teams) {
        teams_of_leavers_.clear();
    } else if (team && teams_of_leavers_.size() < SavedPlayers::max_saved) {
        teams_of_leavers_[session.key()] = *team;
    }
}

}  // namespace shrapnel::server
