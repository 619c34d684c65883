// One level of a campaign run. The team clears it, gathers at the exit, and picks upgrades:
//
//   arriving -> clearing -> exit_open -> upgrading -> finished
//
// The server then starts the next level in a new world; see game/campaign/run.hpp. The round is over only
// when all players are down at once. Frag and time limits do not apply.
#include "game/campaign/population.hpp"
#include "game/campaign/run.hpp"
#include "game/campaign/upgrades.hpp"
#include "game/modes/mode.hpp"
#include "game/modes/mode_table.hpp"
#include "game/modes/party.hpp"
#include "game/modes/spawning.hpp"

namespace shrapnel::game {
namespace {

constexpr Fixed exit_reach = 44_px;

Vec2 middle_of(Point tile) {
    return Vec2::pixels(tile_centre(tile));
}

bool is_person(const World& world, EntityId player) {
    return world.entities.find<BotAi>(player) == nullptr;
}

void start_level(World& world, const Rules& rules, WorldIndex& index, Run& run) {
    const std::vector<MapObject>& objects = rules.map->map_objects;
    const auto exit = std::ranges::find(objects, Kind::exit, &MapObject::kind);
    run.exit = exit != objects.end() ? exit->tile : tile_at(Vec2::pixels(rules.map->spawns.back().position));
    run.party = std::max(run.party, players_in(world));
    run.stage = Run::Stage::clearing;
    populate_level(world, rules, index, run);
}

// Once a boss has fallen, all that is left comes to the team, so that nobody has to go looking.
void note_deaths(World& world, Run& run) {
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick)) {
        if (is_player(kill.victim)) run.killed_by = kill.weapon;
        const Kind kind = world.find<Actor>(kill.victim)->kind;
        if (is_enemy(kind)) add_to_count(run.kills, 1);
        if (is_boss(kind))
            world.entities.each<EnemyAi>([](EntityId, EnemyAi& enemy) { enemy.asleep = false; });
    }
}

// The team leaves when everybody stands on the exit. So that nobody can hold it up for ever, a countdown runs
// while at least half of the people do. Bots have no say in that.
void gather_at_exit(World& world, const Rules& rules, Run& run) {
    int people = 0;
    int people_there = 0;
    run.awaited = 0;
    world.each_player([&](EntityId player, const Actor&, const Body& body) {
        const bool there = within(body.position - middle_of(run.exit), exit_reach);
        run.awaited += there ? 0 : 1;
        people += is_person(world, player) ? 1 : 0;
        people_there += there && is_person(world, player) ? 1 : 0;
    });
    if (people_there == 0 || 2 * people_there < people) {
        run.deadline.reset();
    } else if (!run.deadline) {
        run.deadline = world.tick + ticks_of_ms(rules.tuning.campaign.exit_ms);
    }
    if (run.awaited > 0 && (!run.deadline || world.tick < *run.deadline)) return;
    run.stage = Run::Stage::upgrading;
    run.deadline.reset();
}

// There is no hurry until somebody is kept waiting.
void choose_upgrades(World& world, const Rules& rules, Run& run) {
    run.awaited = offer_upgrades(world, rules, run.level + 1, run.deadline && world.tick >= *run.deadline);
    bool somebody_waits = false;
    world.each_player([&](EntityId player, const Actor&, const Body&) {
        somebody_waits =
            somebody_waits || (is_person(world, player) && !world.entities.get<Perks>(player).may_choose);
    });
    if (somebody_waits && !run.deadline)
        run.deadline = world.tick + ticks_of_ms(rules.tuning.campaign.upgrade_ms);
    if (run.awaited == 0) run.stage = Run::Stage::finished;
}

void renew_marks(const World& world, Run& run) {
    run.marks.resize(0);
    const auto mark = [&](const Actor& actor, const Body& body, bool down) {
        if (run.marks.size() < Run::max_marks) run.marks.push_back({actor.id, tile_at(body.position), down});
    };
    world.entities.each<Usercmd, Actor, Body, Health>(
        [&](EntityId, const Usercmd&, const Actor& actor, const Body& body, const Health& health) {
            if (actor.kind == Kind::player) mark(actor, body, !health.alive());
        });
    const bool few_left = world.entities.count<EnemyAi>() <= Run::max_marked_enemies;
    world.entities.each<EnemyAi, Actor, Body>(
        [&](EntityId, const EnemyAi&, const Actor& actor, const Body& body) {
            if (few_left || is_boss(actor.kind)) mark(actor, body, false);
        });
}

class Campaign final : public Mode {
public:
    std::span<const Team> teams() const override {
        static constexpr std::array all{Team::blue};
        return all;
    }
    int capacity() const override { return Run::max_party; }
    bool has_own_limits() const override { return true; }
    bool downed_players_fight() const override { return true; }

    void enter(World& world, const Rules& rules, WorldIndex& index, EntityId player) const override {
        join_party(world, rules, index, player);
    }

    void update(World& world, const Rules& rules, WorldIndex& index) const override {
        using enum Run::Stage;
        Round& round = world.round;
        if (round.over || players_in(world) == 0) return;
        Run& run = round.progress.run ? *round.progress.run : round.progress.run.emplace();
        if (run.stage == arriving) start_level(world, rules, index, run);
        score_kills(world, [](Team, std::int32_t) {});
        note_deaths(world, run);
        revive_downed_players(world, rules);
        round.progress.enemies = static_cast<std::int32_t>(world.entities.count<EnemyAi>());
        if (world.tick.count % ticks_per_second == 0 && run.stage != upgrading) add_to_count(run.seconds, 1);
        if (world.tick.count % ticks_between_marks == 0) renew_marks(world, run);

        if (run.stage == clearing && round.progress.enemies == 0) run.stage = exit_open;
        if (run.stage != clearing) {
            revive_everybody(world, rules);
        } else if (std::cmp_equal(world.entities.count<Downed>(), players_in(world))) {
            round.over = true;
            round.winning_team = has_won(run) ? Team::blue : Team::horde;
        }
        if (run.stage == exit_open) gather_at_exit(world, rules, run);
        if (run.stage == upgrading) choose_upgrades(world, rules, run);
    }

    // Bots stay with the people, and leave the exploring to them. On their own they make for the enemy or
    // chest that
    // is the fewest steps from the team. That one only gets nearer as they go, so they never waver between
    // two.
    std::optional<BotGoal> bot_goal(const World& world, const Rules& rules, WorldIndex& index,
                                    EntityId bot) const override {
        // Each keeps its own distance, so that they do not stop on one spot.
        const Fixed company =
            60_px + 24_px * static_cast<std::int32_t>(index_of(world.entities.get<Actor>(bot).id) % 4);
        const Vec2 own = world.entities.get<Body>(bot).position;
        const auto& run = world.round.progress.run;
        if (!run || run->stage == Run::Stage::arriving) return BotGoal{own};
        if (run->stage != Run::Stage::clearing) return BotGoal{middle_of(run->exit)};

        std::optional<Vec2> leader;
        world.each_player([&](EntityId player, const Actor&, const Body& body) {
            if (is_person(world, player)) leader = body.position;
        });
        if (leader) return BotGoal{within(*leader - own, company) ? own : *leader};

        const FlowField& from_team = index.flow_field(rules);
        BotGoal nearest{own};
        int fewest = INT32_MAX;
        world.entities.each<Actor, Health, Body>(
            [&](EntityId, const Actor& actor, const Health& health, const Body& body) {
                if (!health.alive() || (!is_enemy(actor.kind) && actor.kind != Kind::chest)) return;
                const int steps = from_team.steps(tile_at(body.position)).value_or(INT32_MAX - 1);
                if (steps >= fewest) return;
                fewest = steps;
                nearest.place = body.position;
            });
        return nearest;
    }
};

}  // namespace

const Mode& campaign() {
    static const Campaign mode;
    return mode;
}

}  // namespace shrapnel::game
