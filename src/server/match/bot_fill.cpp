#include "server/match/bot_fill.hpp"

#include <ranges>

namespace shrapnel::server {
namespace {

// If both settings ask for bots, the larger number is used.
int bots_wanted(const Settings& settings, const game::Mode& mode, int people, int people_playing) {
    const int free_places = std::min(*settings.max_players - people, mode.capacity() - people_playing);
    const int asked = std::max(*settings.bots, *settings.bot_fill - people_playing);
    const int bots = std::clamp(free_places, 0, asked);
    // A third player in a mode of pairs would only be a spectator.
    const bool odd_one_out = mode.in_pairs() && bots > 0 && people_playing + bots == 3;
    return odd_one_out ? bots - 1 : bots;
}

}  // namespace

void fill_with_bots(const Context& context, const SessionTable& sessions, Match& match,
                    RosterReplicator& roster_replicator) {
    const auto people = static_cast<int>(sessions.size());
    const Roster::Players& players = match.roster().players();
    if (*context.settings.bots == 0 && *context.settings.bot_fill == 0 && std::ssize(players) == people)
        return;
    const auto people_playing = static_cast<int>(std::ranges::count_if(
        sessions.all(), [](const Session* session) { return !session->player().wants_to_watch; }));
    const int total = people + bots_wanted(context.settings, match.mode(), people, people_playing);

    while (std::ssize(players) < total) match.roster().add_bot(context.now);
    while (std::ssize(players) > total) {
        const auto role_of = [](const auto& entry) { return entry.second.role; };
        const game::ActorId last_bot =
            std::ranges::find(players.rbegin(), players.rend(), protocol::PlayerRole::bot, role_of)->first;
        match.remove_player(context.now, last_bot);
        roster_replicator.remove(last_bot);
    }
}

}  // namespace shrapnel::server
