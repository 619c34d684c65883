#include "client/announcer.hpp"

#include <fmt/format.h>

#include "game/enemy_table.hpp"

namespace shrapnel::client {
namespace {

using AnnouncementKind = Announcement::Kind;

// How long the server may take to describe a match that is under way.
constexpr Duration catching_up_time = 1s;

struct Milestone {
    std::int32_t kills = 0;
    const char* title = "";
};
using Milestones = std::array<Milestone, 4>;

constexpr Milestones multi_kills{{{2, "DOUBLE KILL"}, {3, "TRIPLE KILL"}, {4, "QUAD KILL"}, {5, "MASSACRE"}}};
constexpr Milestones streaks{{{3, "ON A ROLL"}, {5, "KILLING SPREE"}, {8, "RAMPAGE"}, {12, "UNSTOPPABLE"}}};
// Enemies fall much faster than players do.
constexpr Milestones horde_multi_kills{
    {{4, "MULTI-KILL"}, {7, "CARNAGE"}, {10, "MASSACRE"}, {15, "EXTINCTION"}}};
constexpr Milestones horde_streaks{
    {{20, "ON A ROLL"}, {50, "KILLING SPREE"}, {100, "RAMPAGE"}, {200, "UNSTOPPABLE"}}};
constexpr Duration horde_multi_kill_window = 1s;
// From this length on, another player's streak is news.
constexpr std::int32_t notable_streak = 5;

// The highest milestone that a count passes on its way from `before` to `after`. Null if there is none.
const char* milestone_passed(const Milestones& milestones, std::int32_t before, std::int32_t after) {
    const char* title = nullptr;
    for (const Milestone& milestone : milestones) {
        if (before < milestone.kills && milestone.kills <= after) title = milestone.title;
    }
    return title;
}

game::Team team_in_lobby(const LobbyState& lobby, game::ActorId id) {
    const Player* player = lobby.find(id);
    return player ? player->info.team.value_or(game::Team::none) : game::Team::none;
}

constexpr std::array teams_by_side{game::Team::red, game::Team::blue};
constexpr std::array suits_by_side{red_suit, blue_suit};

}  // namespace

void Announcer::on_welcome(Time now) {
    quiet_until_ = now + catching_up_time;
}

void Announcer::follow_match(Time now, const LobbyState& lobby) {
    now_ = now;
    if (!lobby.match || round_.match == lobby.match->match) return;
    round_ = {};
    round_.match = lobby.match->match;
    announcements_.clear();
    // A run brings its scores along.
    if (is_campaign(lobby.match->mode)) on_welcome(now);
}

void Announcer::add(Announcement announcement) {
    announcement.time = now_;
    announcements_.push_back(std::move(announcement));
    if (announcements_.size() > kept) announcements_.pop_front();
    ++count_;
}

void Announcer::on_kill(Time now, const LobbyState& lobby, const protocol::Kill& kill) {
    follow_match(now, lobby);
    const auto victim = lobby.tag(kill.victim);
    if (!victim) return;
    const std::int32_t ended = std::exchange(round_.records[kill.victim].streak, 0);
    if (kill.victim == lobby.own_id) on_own_death(lobby, kill, ended);
    const auto killer = lobby.tag(kill.killer);
    if (!killer || kill.killer == kill.victim) return;
    const bool is_own = kill.killer == lobby.own_id;
    if (are_friends(team_in_lobby(lobby, kill.killer), team_in_lobby(lobby, kill.victim))) {
        if (is_own)
            add({.kind = AnnouncementKind::frag,
                 .text = "You fragged your teammate",
                 .detail = victim->name,
                 .suit = victim->color});
        return;
    }
    const std::int32_t streak = ++round_.records[kill.killer].streak;
    if (is_own) on_own_frag(lobby, *victim);
    // In a crowd, only some of the others' kills are sent.
    if (lobby.player_counts.playing > 0) return;
    if (ended >= notable_streak && kill.victim != lobby.own_id) {
        add({.kind = AnnouncementKind::news,
             .text = fmt::format("{} ended {}'s streak of {}", is_own ? "You" : killer->name, victim->name,
                                 ended),
             .suit = killer->color});
    } else if (!is_own && streak >= notable_streak && milestone_passed(streaks, streak - 1, streak)) {
        add({.kind = AnnouncementKind::news,
             .text = fmt::format("{} has {} frags in a row", killer->name, streak),
             .suit = killer->color});
    }
}

void Announcer::on_own_frag(const LobbyState& lobby, const Tag& victim) {
    ++round_.records[victim.id].fragged_by_own;
    add({.kind = AnnouncementKind::frag, .text = "You fragged", .detail = victim.name, .suit = victim.color});
    round_.chain = now_ <= round_.last_kill + multi_kill_window ? round_.chain + 1 : 1;
    round_.last_kill = now_;
    const std::int32_t streak = round_.records[lobby.own_id].streak;
    const char* streak_title = milestone_passed(streaks, streak - 1, streak);
    const std::string in_a_row = fmt::format("{} frags in a row", streak);
    if (const char* title = milestone_passed(multi_kills, 0, round_.chain)) {
        add({.kind = AnnouncementKind::multi_kill,
             .text = title,
             .detail = streak > round_.chain ? in_a_row : ""});
    } else if (streak_title) {
        add({.kind = AnnouncementKind::streak, .text = streak_title, .detail = in_a_row});
    }
}

void Announcer::on_own_death(const LobbyState& lobby, const protocol::Kill& kill, std::int32_t streak) {
    Death death{.time = now_, .killer = lobby.tag(kill.killer), .weapon = kill.weapon, .streak = streak};
    if (death.killer && kill.killer != lobby.own_id) {
        Record& record = round_.records[kill.killer];
        death.duels_won = record.fragged_by_own;
        death.duels_lost = ++record.fragged_own;
    }
    round_.chain = 0;
    if (lobby.match && is_against_the_horde(lobby.match->mode)) {
        const auto enemy = enemy_with(kill.weapon);
        std::string cause = enemy ? row_of(*enemy).title : "a blast";
        if (death.killer) cause = kill.killer == lobby.own_id ? "your own blast" : death.killer->name;
        add({.kind = AnnouncementKind::downed, .text = "Brought down by " + cause});
    }
    round_.death = std::move(death);
}

void Announcer::on_flag_returned(const LobbyState& lobby, game::ActorId by) {
    round_.returners[team_in_lobby(lobby, by) == game::Team::red ? 0 : 1] = lobby.tag(by);
}

void Announcer::update(Time now, const LobbyState& lobby) {
    follow_match(now, lobby);
    if (!lobby.match || lobby.match->phase != Phase::playing) return;
    const MatchView& match = *lobby.match;
    watch_own_score(lobby, match);
    watch_flags(lobby);
    if (is_against_the_horde(match.mode)) return;
    const auto [first, second] = best_two(lobby, match);
    watch_lead(first, second);
    watch_match_point(first, match);
    watch_match_point(second, match);
}

// Goals, and the deaths of enemies, are not in the kill feed. They show only in the score.
void Announcer::watch_own_score(const LobbyState& lobby, const MatchView& match) {
    constexpr std::int32_t hat_trick = 3;
    const Player* own = lobby.find(lobby.own_id);
    if (!own) return;
    const std::int32_t gained = own->score.frags - std::exchange(round_.own_frags, own->score.frags);
    if (gained <= 0 || now_ < quiet_until_) return;
    if (is_against_the_horde(match.mode)) on_horde_kills(lobby.own_id, gained);
    if (row_of(match.mode).scoring == game::Scoring::goals && own->score.frags == hat_trick)
        add({.kind = AnnouncementKind::streak, .text = "HAT-TRICK", .detail = "3 goals"});
}

void Announcer::on_horde_kills(game::ActorId own, std::int32_t kills) {
    std::int32_t& streak = round_.records[own].streak;
    const std::int32_t streak_before = streak;
    const std::int32_t chain_before = now_ <= round_.last_kill + horde_multi_kill_window ? round_.chain : 0;
    const auto plus_kills = [&](std::int32_t count) {
        return static_cast<std::int32_t>(
            std::min<std::int64_t>(std::int64_t{count} + kills, game::max_count));
    };
    streak = plus_kills(streak_before);
    round_.chain = plus_kills(chain_before);
    round_.last_kill = now_;
    if (const char* streak_title = milestone_passed(horde_streaks, streak_before, streak)) {
        add({.kind = AnnouncementKind::streak,
             .text = streak_title,
             .detail = fmt::format("{} kills without going down", streak)});
    } else if (const char* title = milestone_passed(horde_multi_kills, chain_before, round_.chain)) {
        add({.kind = AnnouncementKind::multi_kill,
             .text = title,
             .detail = fmt::format("{} kills", round_.chain)});
    }
}

std::array<Announcer::Leader, 2> Announcer::best_two(const LobbyState& lobby, const MatchView& match) {
    std::array<Leader, 2> best{};
    const auto consider = [&](Leader contender) {
        if (contender.score > best[1].score) best[1] = std::move(contender);
        if (best[1].score > best[0].score) std::swap(best[0], best[1]);
    };
    if (is_red_against_blue(match.mode)) {
        for (std::size_t side = 0; side < teams_by_side.size(); ++side) {
            consider({.id = static_cast<std::int32_t>(side),
                      .name = side == 0 ? "Red" : "Blue",
                      .suit = suits_by_side[side],
                      .score = lobby.progress.team_frags[side],
                      .is_own = team_in_lobby(lobby, lobby.own_id) == teams_by_side[side]});
        }
        return best;
    }
    for (const auto& [id, player] : lobby.players) {
        if (!player.info.team || player.score.frags <= best[1].score) continue;
        consider({.id = static_cast<std::int32_t>(index_of(id)),
                  .name = player.info.name,
                  .suit = player.info.color,
                  .score = player.score.frags,
                  .is_own = id == lobby.own_id,
                  .is_player = true});
    }
    return best;
}

// Drawing level takes the lead from nobody.
void Announcer::watch_lead(const Leader& first, const Leader& second) {
    if (first.score == second.score || (round_.leader && round_.leader->id == first.id)) return;
    const bool was_own = round_.leader && round_.leader->is_own;
    round_.leader = first;
    if (now_ < quiet_until_) return;
    Announcement news{
        .kind = AnnouncementKind::lead_changed, .text = first.name + " takes the lead", .suit = first.suit};
    if (first.is_own) {
        news.kind = AnnouncementKind::lead_taken;
        news.text = first.is_player ? "You take the lead" : "Your team takes the lead";
    } else if (was_own) {
        news.kind = AnnouncementKind::lead_lost;
        news.text = first.name + " takes the lead from you";
    }
    add(std::move(news));
}

void Announcer::watch_match_point(const Leader& contender, const MatchView& match) {
    const game::Scoring scoring = row_of(match.mode).scoring;
    // Goals have no limit: that match is played against the clock.
    const std::int32_t limit = scoring == game::Scoring::goals ? 0 : match.frag_limit;
    if (limit < 2 || contender.score != limit - 1 ||
        std::ranges::count(round_.at_match_point, contender.id) > 0)
        return;
    round_.at_match_point.push_back(contender.id);
    if (now_ < quiet_until_) return;
    const char* point = scoring == game::Scoring::captures ? "capture" : "frag";
    const std::string who = contender.is_own && contender.is_player ? "You need" : contender.name + " needs";
    add({.kind = AnnouncementKind::match_point,
         .text = "MATCH POINT",
         .detail = fmt::format("{} one more {}", who, point),
         .suit = contender.suit});
}

void Announcer::watch_flags(const LobbyState& lobby) {
    const std::optional<game::FlagGame>& game = lobby.progress.flag_game;
    const std::optional<game::FlagGame> before = std::exchange(round_.flag_game, game);
    if (!game || !before || now_ < quiet_until_) return;
    for (std::size_t side = 0; side < game->flags.size(); ++side)
        watch_flag(lobby, side, before->flags[side], game->flags[side]);
    if (game->overtime && !before->overtime)
        add({.kind = AnnouncementKind::overtime, .text = "OVERTIME", .detail = "The next capture wins"});
}

void Announcer::watch_flag(const LobbyState& lobby, std::size_t side, const game::Flag& before,
                           const game::Flag& flag) {
    using enum game::Flag::State;
    if (flag.state == before.state && flag.carrier == before.carrier) return;
    const std::string its_name =
        team_in_lobby(lobby, lobby.own_id) == teams_by_side[side]
            ? "your flag"
            : fmt::format("the {} flag", game::team_names[index_of(teams_by_side[side])]);
    const auto deed = [&](const std::optional<Tag>& doer, const char* verb, std::size_t doers_side) {
        std::string who = doers_side == 0 ? "Red" : "Blue";
        if (doer) who = doer->id == lobby.own_id ? "You" : doer->name;
        return fmt::format("{} {} {}", who, verb, its_name);
    };
    const auto carrier = lobby.tag(flag.carrier);
    const std::size_t other = 1 - side;
    if (flag.state == carried) {
        add({.kind = AnnouncementKind::flag_taken,
             .text = deed(carrier, "took", other),
             .suit = suits_by_side[other]});
    } else if (flag.state == dropped) {
        add({.kind = AnnouncementKind::flag_dropped,
             .text = deed(carrier, "dropped", other),
             .suit = suits_by_side[other]});
    } else if (protocol::was_returned(before, flag)) {
        const auto returner = std::exchange(round_.returners[side], std::nullopt);
        add({.kind = AnnouncementKind::flag_returned,
             .text = returner ? deed(returner, "returned", side)
                              : fmt::format("The {} flag is back home", side == 0 ? "red" : "blue"),
             .suit = suits_by_side[side]});
    } else {
        add({.kind = AnnouncementKind::flag_captured,
             .text = other == 0 ? "RED SCORES" : "BLUE SCORES",
             .detail = deed(carrier, "captured", other),
             .suit = suits_by_side[other]});
    }
}

}  // namespace shrapnel::client
