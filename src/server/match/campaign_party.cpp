#include "server/match/campaign_party.hpp"

#include "engine/bytes.hpp"

namespace shrapnel::server {
namespace {

using Member = content::SavedRun::Member;

std::vector<game::ActorId> bots_of(const Roster& roster) {
    std::vector<game::ActorId> bots;
    for (const auto& [id, player] : roster.players()) {
        if (player.role == protocol::PlayerRole::bot) bots.push_back(id);
    }
    return bots;
}

}  // namespace

content::SavedRun gather_party(const game::Run& finished, const Match& match, const SessionTable& sessions) {
    content::SavedRun saved{.run = next_level(finished)};
    const auto add = [&](std::string key, std::string name, const std::optional<SavedPlayer>& player) {
        if (!player || !player->life || saved.members.size() == content::SavedRun::max_members) return;
        const game::Arsenal& arsenal = player->life->arsenal;
        saved.members.push_back({.key = std::move(key),
                                 .name = std::move(name),
                                 .loadout = {perks_on_arrival(player->perks),
                                             {arsenal.held, arsenal.spare},
                                             player->life->health.points},
                                 .score = player->score,
                                 .stats = player->stats});
    };
    for (const Session* session : sessions.all())
        add(to_hex(session->key()), session->player().name, match.saved_of(session->id()));
    for (const game::ActorId bot : bots_of(match.roster()))
        add("", match.roster().at(bot).name, match.saved_of(bot));
    match.state().saved_players.each_away(
        [&](const net::Key& key, const SavedPlayer& player) { add(to_hex(key), "", player); });
    return saved;
}

bool is_run_lost(const Match& match, const SessionTable& sessions) {
    // One who has not been in this level yet has a loadout, but does not fight.
    const auto was_standing = [](const SavedPlayer& player) {
        return player.perks.fights_when_down && player.life && player.life->health.alive();
    };
    bool one_left_standing = false;
    match.state().saved_players.each(
        [&](const SavedPlayer& player) { one_left_standing = one_left_standing || was_standing(player); });
    return !one_left_standing && std::ranges::any_of(sessions.all(), [&](const Session* session) {
        return match.world().find<game::Downed>(session->id()) != nullptr;
    });
}

bool has_member_here(const content::SavedRun& saved, const SessionTable& sessions) {
    return std::ranges::any_of(sessions.all(), [&](const Session* session) {
        return std::ranges::count(saved.members, to_hex(session->key()), &Member::key) > 0;
    });
}

void hand_out_loadouts(Time now, const content::SavedRun& saved, Match& match, const SessionTable& sessions) {
    SavedPlayers& players = match.saved_players();
    std::vector<game::ActorId> bots = bots_of(match.roster());
    std::size_t place = 0;
    for (const Member& member : saved.members) {
        const SavedPlayer player{.score = member.score,
                                 .perks = member.loadout.perks,
                                 .life = life_on_arrival(match.rules(), member.loadout, place++),
                                 .stats = member.stats};
        const auto session = std::ranges::find_if(sessions.all(), [&](const Session* candidate) {
            return to_hex(candidate->key()) == member.key && !players.held(candidate->id());
        });
        if (session != sessions.all().end()) {
            players.hold((*session)->id(), player);
            (*session)->recorded.score = player.score;  // That much is in the statistics already.
        } else if (net::Key key; from_hex(member.key, key)) {
            players.save(now, key, player, std::nullopt);
        } else if (!bots.empty()) {
            players.hold(bots.front(), player);
            bots.erase(bots.begin());
        }
    }
}

}  // namespace shrapnel::server
