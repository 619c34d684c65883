#include "support/bot_matches.hpp"

#include "content/map_library.hpp"
#include "content/tuning_file.hpp"
#include "game/campaign/levels.hpp"
#include "game/map_objects.hpp"
#include "game/modes/mode.hpp"
#include "game/modes/mode_table.hpp"
#include "game/step.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::test {
namespace {

using namespace game;

struct BotMatch {
    BotMatch(std::shared_ptr<const Map> map, ModeId mode, std::uint64_t seed)
        : rules{std::move(map), shipped_tuning(), false, &mode_of(mode)}, world{.rng = Rng{seed}} {
        spawn_map_objects(world, rules);
    }

    void add_bot(int id, const Loadout* loadout = nullptr) {
        const EntityId bot = add_player(world, static_cast<ActorId>(id));
        world.entities.put(bot, BotAi{});
        if (loadout) {
            world.entities.put(bot, perks_on_arrival(loadout->perks));
            world.entities.put(bot, life_on_arrival(rules, *loadout, id));
        }
        WorldIndex index{world, caches};
        set_team(world, rules, index, bot, rules.mode->teams()[id % rules.mode->teams().size()]);
    }

    void step() { game::step(world, rules, caches); }
    int seconds() const { return static_cast<int>(world.tick.count / ticks_per_second); }

    Rules rules;
    World world;
    StepCaches caches;
};

std::shared_ptr<const Map> shipped_map(const std::string& name) {
    return content::MapLibrary{MemoryFiles::assets(), {"assets/maps"}}.open(name).value()->map;
}

void play_level(const BotRun& setup, std::vector<Loadout>& party, RunOutcome& outcome) {
    BotMatch match{std::make_shared<const Map>(generate_campaign_map(setup.seed, outcome.run.level)),
                   ModeId::campaign, static_cast<std::uint64_t>(setup.seed) * 1000 + outcome.run.level};
    World& world = match.world;
    const Run& run = world.round.progress.run.emplace(outcome.run);
    for (int id = 0; id < setup.bots; ++id) match.add_bot(id, &party[id]);
    while (!world.round.over && run.stage != Run::Stage::finished &&
           match.seconds() < RunOutcome::stuck_after_seconds) {
        match.step();

        if (!setup.immortal) continue;
        world.each_player([&](EntityId bot, const Actor& actor, const Body&) {
            world.entities.get<Health>(bot).points = actor.full_health;
        });
    }
    outcome.run = run;
    outcome.finished = run.stage == Run::Stage::finished;
    outcome.stuck = !outcome.finished && !world.round.over;
    outcome.longest_level_seconds = std::max(outcome.longest_level_seconds, match.seconds());
    world.entities.each<Perks, Actor, Arsenal, Health>(
        [&](EntityId, const Perks& perks, const Actor& actor, const Arsenal& arsenal, const Health& health) {
            party[index_of(actor.id)] = {perks, arsenal, health.points};
        });
}

}  // namespace

const Tuning& shipped_tuning() {
    static const Tuning tuning = content::load_tuning(MemoryFiles::assets(), "assets/tuning.toml").value();
    return tuning;
}

RunOutcome play_run(const BotRun& setup) {
    RunOutcome outcome{.run = {.seed = setup.seed,
                               .difficulty = setup.difficulty,
                               .level = setup.first_level,
                               .party = setup.bots}};
    std::vector<Loadout> party(setup.bots, Loadout{.health = INT16_MAX});
    while (true) {
        play_level(setup, party, outcome);
        if (!outcome.finished || outcome.run.level == setup.last_level) return outcome;
        outcome.run = next_level(outcome.run);
    }
}

std::map<Weapon, int> play_deathmatch(const std::string& map, std::uint64_t seed, int minutes) {
    BotMatch match{shipped_map(map), ModeId::dm, seed};
    for (int id = 0; id < 6; ++id) match.add_bot(id);
    std::map<Weapon, int> kills;
    while (match.seconds() < 60 * minutes) {
        match.step();
        for (const auto& [tick, kill] : match.world.events.since<Killed>(match.world.tick)) {
            if (is_player(kill.victim) && kill.killer != kill.victim)
                ++kills[kill.weapon == Weapon::ricochet ? Weapon::blade : kill.weapon];
        }
    }
    return kills;
}

FlagOutcome play_flags(const std::string& map, std::uint64_t seed, int bots) {
    constexpr int minutes = 10;
    BotMatch match{shipped_map(map), ModeId::ctf, seed};
    Round& round = match.world.round;
    round.frag_limit = 3;
    round.ends = Tick{} + ticks_in(minutes * 1min);
    for (int id = 0; id < bots; ++id) match.add_bot(id);
    while (!round.over && match.seconds() < 3 * 60 * minutes) match.step();
    return {round.progress.team_frags, round.winning_team, match.seconds()};
}

}  // namespace shrapnel::test
