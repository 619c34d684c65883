// The players against waves of enemies, with an upgrade after each. The last wave brings the boss. Clearing
// it wins; all being down at once loses. Frag and time limits do not apply.
#include <algorithm>

#include "game/ai/enemies.hpp"
#include "game/modes/mode.hpp"
#include "game/modes/party.hpp"
#include "game/modes/spawning.hpp"

namespace shrapnel::game {
namespace {

constexpr int first_wave_after = 3 * ticks_per_second;

// In percent: 100 for one player, and more for each further one.
std::int32_t difficulty(const World& world, const CoopTuning& tuning) {
    return 100 + std::max(players_in(world) - 1, 0) * tuning.percent_per_player;
}

// A player who has not chosen an upgrade yet may still do so during the next wave.
void grant_upgrades(World& world, const Rules& rules) {
    world.entities.each<Perks, Usercmd>([&](EntityId player, const Perks& perks, const Usercmd& usercmd) {
        const std::uint8_t choice = usercmd.controls.presses.choice;
        if (choice != 0 && perks.may_choose)
            take_upgrade(world, rules, player, world.round.progress.offer[choice - 1]);
    });
}

void begin_wave(World& world, const Rules& rules) {
    const CoopTuning& tuning = rules.tuning.coop;
    Round& round = world.round;
    const std::int32_t wave = ++round.progress.wave;
    round.progress.next_wave.reset();
    for (std::int32_t budget =
             (tuning.first_budget + (wave - 1) * tuning.budget_growth) * difficulty(world, tuning) / 100;
         budget > 0;) {
        auto kind = static_cast<Kind>(index_of(Kind::rusher) + world.rng.between(0, coop_enemy_kinds - 2));
        if (rules.tuning.of(kind).first_wave > wave) kind = Kind::rusher;
        round.spawn_queue.push_back(kind);
        budget -= rules.tuning.of(kind).cost;
    }
    if (wave == tuning.waves)
        round.spawn_queue.insert(round.spawn_queue.begin() + std::ssize(round.spawn_queue) / 2, Kind::boss);
}

// Enemies appear on a tile from which they can walk to a player. It is out of sight if the map allows that,
// and never far away.
void spawn_next_enemy(World& world, const Rules& rules, WorldIndex& index) {
    constexpr int nearest_steps = 14;
    constexpr int farthest_steps = 24;
    const CoopTuning& tuning = rules.tuning.coop;
    const FlowField& flow_field = index.flow_field(rules);
    const std::vector<Point>& tiles = flow_field.tiles();
    if (tiles.empty() || static_cast<std::int32_t>(world.entities.count<EnemyAi>()) >= tuning.max_alive)
        return;
    const auto nearer_than = [&](int steps) {
        const auto end =
            std::ranges::partition_point(tiles, [&](Point tile) { return flow_field.steps(tile) < steps; });
        return static_cast<std::int32_t>(end - tiles.begin());
    };
    const std::int32_t end = nearer_than(farthest_steps);
    const Point tile = tiles[world.rng.between(std::min(nearer_than(nearest_steps), end * 9 / 10), end - 1)];
    if (terrain_for_bodies(world, rules).solid(tile)) return;

    const Kind kind = world.round.spawn_queue.back();
    if (!add_enemy(world, rules, kind, Vec2::pixels(tile_centre(tile)),
                   kind == Kind::boss ? difficulty(world, tuning) : 100))
        return;
    world.round.spawn_queue.pop_back();
    world.round.next_spawn = world.tick + ticks_of_ms(tuning.spawn_ms * 100 / difficulty(world, tuning));
}

void end_wave(World& world, const Rules& rules) {
    Progress& progress = world.round.progress;
    revive_everybody(world, rules);
    if (progress.wave == rules.tuning.coop.waves) {
        world.round.over = true;
        world.round.winning_team = Team::blue;
        return;
    }
    progress.next_wave = world.tick + ticks_of_ms(rules.tuning.coop.rest_ms);
    std::array perks{Perk::damage, Perk::fire_rate, Perk::speed, Perk::health, Perk::agility};
    for (std::int32_t place = 0; place < std::ssize(progress.offer); ++place) {
        std::swap(perks[place], perks[world.rng.between(place, perks.size() - 1)]);
        progress.offer[place] = perks[place];
    }
    world.each_player([&](EntityId player, const Actor&, const Body&) {
        world.entities.get<Perks>(player).may_choose = true;
    });
}

class Coop final : public Mode {
public:
    std::span<const Team> teams() const override {
        static constexpr std::array all{Team::blue};
        return all;
    }

    int capacity() const override { return 8; }

    void enter(World& world, const Rules& rules, WorldIndex& index, EntityId player) const override {
        join_party(world, rules, index, player);
    }

    void update(World& world, const Rules& rules, WorldIndex& index) const override {
        Round& round = world.round;
        if (round.over || players_in(world) == 0) return;
        score_kills(world, [](Team, std::int32_t) {});
        revive_downed_players(world, rules);
        grant_upgrades(world, rules);

        Progress& progress = round.progress;
        if (progress.wave == 0 && !progress.next_wave) progress.next_wave = world.tick + first_wave_after;
        if (progress.next_wave && world.tick >= *progress.next_wave) begin_wave(world, rules);
        if (!round.spawn_queue.empty() && world.tick >= round.next_spawn)
            spawn_next_enemy(world, rules, index);
        progress.enemies =
            static_cast<std::int32_t>(round.spawn_queue.size() + world.entities.count<EnemyAi>());

        if (static_cast<int>(world.entities.count<Downed>()) == players_in(world)) {
            round.over = true;
            round.winning_team = Team::horde;
        } else if (!progress.next_wave && progress.enemies == 0) {
            end_wave(world, rules);
        }
    }
};

}  // namespace

const Mode& coop() {
    static const Coop mode;
    return mode;
}

}  // namespace shrapnel::game
