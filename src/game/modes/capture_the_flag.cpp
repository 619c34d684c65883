// Red against blue. Touching the other team's flag takes it, and bringing it to the own flag scores, if that
// one is at home. A carrier who dies or leaves drops the flag. Its team returns it by touching it, or it
// returns by itself after a while. If the score is even when time is up, the next capture wins.
#include "game/ai/flag_tactics.hpp"
#include "game/modes/mode.hpp"
#include "game/modes/mode_table.hpp"
#include "game/modes/spawning.hpp"

namespace shrapnel::game {
namespace {

constexpr std::array flag_teams{Team::red, Team::blue};

// Runs the flag of one team for one tick. `side` is that team's index.
class FlagRules {
public:
    FlagRules(World& world, const Rules& rules, FlagGame& game, std::size_t side)
        : world_{world},
          rules_{rules},
          side_{side},
          flag_{game.flags[side]},
          other_flag_{game.flags[1 - side]} {}

    void update() {
        if (flag_.state == Flag::State::carried) {
            follow_carrier();
        } else {
            lie_in_wait();
        }
    }

private:
    bool reaches(Vec2 player, Point flag) const {
        return within(player - Vec2::pixels(flag), Fixed::pixels(rules_.tuning.ctf.reach));
    }

    Stats& stats_of(ActorId player) { return world_.entities.get<Stats>(world_.entity_of(player)); }

    void go_home() {
        flag_.state = Flag::State::home;
        flag_.position = flag_stand(*rules_.map, flag_teams[side_]);
    }

    void follow_carrier() {
        const auto* carrier = world_.find<Actor>(flag_.carrier);
        const bool on_other_team = carrier && carrier->team == flag_teams[1 - side_];
        const bool carries = on_other_team && world_.find<Health>(flag_.carrier)->alive();
        // A carrier who changed sides has been moved, so the flag stays where it was last marked.
        const Vec2 place =
            on_other_team ? world_.find<Body>(flag_.carrier)->position : Vec2::pixels(flag_.position);
        if (!carries || world_.tick.count % ticks_between_marks == 0) flag_.position = place.round();
        if (!carries) {
            flag_.state = Flag::State::dropped;
            flag_.returns = world_.tick + ticks_of_ms(rules_.tuning.ctf.return_ms);
        } else if (other_flag_.state == Flag::State::home && reaches(place, other_flag_.position)) {
            add_to_count(world_.round.progress.team_frags[1 - side_], 1);
            add_to_count(stats_of(flag_.carrier).captures, 1);
            go_home();
        }
    }

    // Of those who touch it, the nearest gets it.
    void lie_in_wait() {
        const bool dropped = flag_.state == Flag::State::dropped;
        std::optional<std::pair<Fixed, ActorId>> nearest;
        world_.each_player([&](EntityId, const Actor& actor, const Body& body) {
            if (!reaches(body.position, flag_.position) || (actor.team == flag_teams[side_] && !dropped))
                return;
            const std::pair rank{length(body.position - Vec2::pixels(flag_.position)), actor.id};
            if (!nearest || rank < *nearest) nearest = rank;
        });
        if (!nearest) {
            if (dropped && world_.tick >= flag_.returns) go_home();
            return;
        }
        const ActorId player = nearest->second;
        if (world_.find<Actor>(player)->team == flag_teams[side_]) {
            add_to_count(stats_of(player).returns, 1);
            go_home();
            return;
        }
        flag_.state = Flag::State::carried;
        flag_.carrier = player;
        world_.entities.get<Health>(world_.entity_of(player)).shield = 0;
    }

    World& world_;
    const Rules& rules_;
    std::size_t side_;
    Flag& flag_;
    const Flag& other_flag_;
};

class CaptureTheFlag final : public Mode {
public:
    std::span<const Team> teams() const override { return flag_teams; }
    std::int32_t respawn_ms(const Tuning& tuning) const override { return tuning.ctf.respawn_ms; }

    Result<> check_map(const Rules& rules) const override {
        for (const Team team : flag_teams) {
            if (std::ranges::count(rules.map->flags, team, &FlagStand::team) != 1)
                return fail(R"(ctf needs one point of type "flag" named "red", and one named "blue")");
        }
        return {};
    }

    void enter(World& world, const Rules& rules, WorldIndex& index, EntityId player) const override {
        spawn(world, rules, index, player);
    }

    void update(World& world, const Rules& rules, WorldIndex& index) const override {
        Round& round = world.round;
        std::optional<FlagGame>& game = round.progress.flag_game;
        if (!game) {
            game = FlagGame{.flags = {{{.position = flag_stand(*rules.map, Team::red)},
                                       {.position = flag_stand(*rules.map, Team::blue)}}}};
        }
        score_kills(world, [](Team, std::int32_t) {});
        respawn_players(world, rules, index);
        if (round.over) return;
        // The flags take turns to go first, so that neither team wins every tie.
        const auto first = static_cast<std::size_t>(world.tick.count % 2);
        for (const std::size_t side : {first, 1 - first}) FlagRules{world, rules, *game, side}.update();

        const auto [red, blue] = round.progress.team_frags;
        if (!limit_reached(world, std::max(red, blue))) return;
        game->overtime = game->overtime || red == blue;
        round.over = red != blue;
        if (round.over) round.winning_team = red > blue ? Team::red : Team::blue;
    }

    std::optional<BotGoal> bot_goal(const World& world, const Rules& rules, WorldIndex& /*index*/,
                                    EntityId bot) const override {
        const auto& game = world.round.progress.flag_game;
        return game ? std::optional{flag_goal(world, rules, *game, bot)} : std::nullopt;
    }
};

}  // namespace

const Mode& capture_the_flag() {
    static const CaptureTheFlag mode;
    return mode;
}

}  // namespace shrapnel::game
