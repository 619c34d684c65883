#include "server/match/teams.hpp"

#include <algorithm>
#include <ranges>

namespace shrapnel::server {
namespace {

using game::Team;
using protocol::PlayerInfo;
using protocol::PlayerRole;

struct Headcount {
    int people = 0;
    int all = 0;

    auto operator<=>(const Headcount&) const = default;
};

class Headcounts {
public:
    explicit Headcounts(const Roster& roster) {
        for (const auto& [id, player] : roster.players()) count(player, 1);
    }

    Headcount operator[](Team team) const { return by_team_[index_of(team)]; }
    int playing() const { return playing_; }

    void move(PlayerInfo& player, std::optional<Team> team) {
        count(player, -1);
        player.team = team;
        count(player, 1);
    }

private:
    void count(const PlayerInfo& player, int change) {
        if (!player.team) return;
        Headcount& team = by_team_[index_of(*player.team)];
        team.people += player.role == PlayerRole::bot ? 0 : change;
        team.all += change;
        playing_ += change;
    }

    std::array<Headcount, game::team_names.size()> by_team_{};
    int playing_ = 0;
};

// Whether nobody needs to be moved. That is nearly always so, and one pass over the players shows it.
bool is_settled(const Roster& roster, const Headcounts& counts, std::span<const Team> teams, int places,
                Balancing balancing) {
    const auto in_place = [&](const auto& entry) {
        const PlayerInfo& player = entry.second;
        if (!player.team) return player.wants_to_watch || counts.playing() == places;
        return !player.wants_to_watch && std::ranges::count(teams, *player.team) > 0;
    };
    const auto [fewest, most] = std::minmax({counts[teams.front()], counts[teams.back()]},
                                            [](Headcount a, Headcount b) { return a.all < b.all; });
    const bool nobody_to_move =
        most.all - fewest.all < 2 || (balancing == Balancing::off && most.all == most.people);
    return counts.playing() <= places && nobody_to_move && std::ranges::all_of(roster.players(), in_place);
}

int places_in(const game::Mode& mode, const Roster& roster, Balancing balancing) {
    if (!mode.in_pairs() || balancing == Balancing::off) return mode.capacity();
    const auto willing = static_cast<int>(std::ranges::count_if(
        roster.players(), [](const auto& entry) { return !entry.second.wants_to_watch; }));
    return std::clamp(willing / 2 * 2, 1, mode.capacity());
}

// Moves players from any team that has two more than the smallest. Bots are moved first.
void balance(Roster& roster, Headcounts& counts, std::span<const Team> teams,
             const std::function<bool(game::ActorId)>& may_move) {
    for (const bool bots : {true, false}) {
        for (const auto& [id, player] : std::views::reverse(roster.players())) {
            const Team smallest = std::ranges::min(teams, {}, [&](Team team) { return counts[team].all; });
            if (!player.team || counts[*player.team].all < counts[smallest].all + 2) continue;
            if (bots ? player.role == PlayerRole::bot : may_move(id)) counts.move(roster.at(id), smallest);
        }
    }
}

}  // namespace

void arrange_teams(Roster& roster, const game::Mode& mode, Balancing balancing,
                   const std::function<bool(game::ActorId)>& may_move) {
    const std::span<const Team> teams = mode.teams();
    Headcounts counts{roster};

    const auto move = [&](game::ActorId id, std::optional<Team> team) {
        counts.move(roster.at(id), team);
        roster.send_to_back(id);
    };
    const int places = places_in(mode, roster, balancing);
    if (is_settled(roster, counts, teams, places, balancing)) return;

    // First take out those who want to spectate, those on a team that this mode lacks, and any surplus.
    for (const auto& [id, player] : roster.players()) {
        if (player.team && (player.wants_to_watch || std::ranges::count(teams, *player.team) == 0))
            move(id, std::nullopt);
    }
    for (const auto& [id, player] : std::views::reverse(roster.players())) {
        if (player.team && counts.playing() > places && (counts.playing() > mode.capacity() || may_move(id)))
            move(id, std::nullopt);
    }
    // Then fill the free places. A person joins the team with the fewest people, and a bot the smallest team.
    const std::vector<game::ActorId> queue = roster.queue();
    for (const bool bots : {false, true}) {
        for (const game::ActorId id : queue) {
            const PlayerInfo& player = roster.at(id);
            if (player.team || player.wants_to_watch || (player.role == PlayerRole::bot) != bots ||
                counts.playing() >= places)
                continue;
            move(id, std::ranges::min(teams, {}, [&](Team team) {
                     return bots ? Headcount{0, counts[team].all} : counts[team];
                 }));
        }
    }
    balance(roster, counts, teams,
            [&](game::ActorId id) { return balancing == Balancing::on && may_move(id); });
}

void rotate_players(Roster& roster, const game::Mode& mode, Balancing balancing) {
    if (!mode.in_pairs()) return;
    std::vector<game::ActorId> playing;
    int people_waiting = 0;
    for (const game::ActorId id : roster.queue()) {
        const PlayerInfo& player = roster.at(id);
        if (player.wants_to_watch) continue;
        if (player.team) playing.push_back(id);
        if (!player.team && player.role != PlayerRole::bot) ++people_waiting;
    }
    std::ranges::stable_partition(playing,
                                  [&](game::ActorId id) { return roster.at(id).role == PlayerRole::bot; });
    std::ptrdiff_t surplus = std::ssize(playing) + people_waiting - places_in(mode, roster, balancing);
    for (const game::ActorId id : playing) {
        if (surplus <= 0) break;
        --surplus;
        roster.at(id).team.reset();
        roster.send_to_back(id);
    }
    arrange_teams(roster, mode, balancing, [](game::ActorId) { return true; });
}

Result<> check_team_change(const Roster& roster, const game::Mode& mode, game::ActorId id, Team team,
                           Balancing balancing) {
    if (mode.teams().size() < 2 || std::ranges::count(mode.teams(), team) == 0)
        return fail("This mode has no teams to choose from.");
    const std::optional<Team> own = roster.at(id).team;
    const Headcounts counts{roster};
    if (!own && counts.playing() >= mode.capacity())
        return fail("Every place is taken; choose Play to get the next one.");
    // Bots make up any difference, so only the people count against a team.
    const int playing = counts.playing() + (own ? 0 : 1);
    const bool too_many = counts[team].people + 1 > (playing + 1) / 2;
    const bool no_seat = counts[team].people >= mode.capacity() / 2;
    if (own != team && (balancing == Balancing::on ? too_many : no_seat))
        return fail("That team has enough players.");
    return {};
}

}  // namespace shrapnel::server
