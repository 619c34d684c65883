// A state from another machine is run only if its parts agree. All that real play produces does.
#include "server/match/state_check.hpp"

#include <gmock/gmock.h>

#include "game/ai/enemies.hpp"
#include "game/combat/attacks.hpp"
#include "server/match/player_names.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using server::MatchState;

std::string fault_of(const MatchState& state, const server::Match& match) {
    const Result<> result = check_state(state, *match.level());
    return result ? "" : result.error();
}

MatchState thinned(MatchState state) {
    game::World& world = state.world;
    world.entities.each<game::Bullet>([&](EntityId bullet, game::Bullet) { world.entities.destroy(bullet); });
    world.lag_compensation.clear();
    world.events = {};
    return state;
}

class CheckedPlay : public testing::TestWithParam<game::ModeId> {};
INSTANTIATE_TEST_SUITE_P(EveryMode, CheckedPlay, testing::ValuesIn(game::all_modes),
                         [](const auto& mode) { return row_of(mode.param).name; });

TEST_P(CheckedPlay, PassesAfterEveryFrameOfEveryPhase) {
    Arena arena{{.map = "",
                 .phase = protocol::Phase::room,
                 .variables = {{"sv_mode", row_of(GetParam()).name},
                               {"sv_bots", "5"},
                               {"sv_frag_limit", "4"},
                               {"sv_countdown", "1"},
                               {"sv_results_time", "1"}},
                 .tune = [](game::Tuning& tuning) {
                     tuning.ball.match_seconds = 10;
                     tuning.coop.waves = 2;
                     tuning.coop.rest_ms = 1000;
                     tuning.player.health = 30;
                     tuning.difficulties.fill(
                         {.damage_percent = 400, .health_percent = 400, .budget_percent = 50});
                 }}};
    const server::Match& match = arena.server.match();
    std::set<protocol::Phase> phases;
    std::set<std::string> faults;
    arena.after_frame = [&] {
        phases.insert(match.phase());
        faults.insert(fault_of(match.state(), match));
        if (match.world().tick.frame() % 8 == 0) faults.insert(fault_of(thinned(match.state()), match));
    };
    Guest& ann = arena.join("Ann", {.headless = true});
    arena.run_for(200ms);
    arena.server.rounds().begin(protocol::Phase::playing, match.config());
    ann.roam(true);

    // Bob comes and goes, while Ann watches, plays, and asks for the other team.
    for (int visit = 0; visit < 30 && (visit < 4 || phases.size() < 3); ++visit) {
        Guest& bob = arena.join("Bob", {.key = 77, .headless = true});
        // The campaign's enemies would sleep on, since nobody here goes looking for them.
        arena.server.match().edit_state().world.entities.each<game::EnemyAi>(
            [&](EntityId, game::EnemyAi& enemy) { enemy.asleep = enemy.asleep && visit < 2; });
        bob.roam(true);
        arena.run_for(5s);
        const game::Team team = visit % 4 == 1 ? game::Team::none : game::Team::red;
        ann.client.send({protocol::TeamChoice{.watch = visit % 4 == 0, .team = team}});
        arena.run_for(5s);
        bob.client.end(arena.now(), {});
        arena.run_for(1s);
    }
    EXPECT_THAT(faults, testing::ElementsAre(""));
    EXPECT_EQ(phases.size(), 3U);
}

TEST(StateCheck, AFullServerIsWrittenReadAndPassed) {
    server::Match match{Tick{}, 1};
    match.begin(protocol::Phase::playing, match_config("yard"), {});
    for (int bot = 0; bot < game::max_players; ++bot)
        match.roster().add({}, fmt::format("Bot {}", bot), 0, protocol::PlayerRole::bot);
    match.place_players({});
    const auto read = net::decode<MatchState>(net::encode(match.state()));
    ASSERT_TRUE(read);
    EXPECT_EQ(fault_of(read.value_or(MatchState{}), match), "");
}

// Otherwise one player could choose a name that makes every state of the match fail.
TEST(StateCheck, EveryNameThatTheRosterGivesOutPasses) {
    const std::array pieces{"server", "Serv",   "er",  " ",    "3",      "5",      "0",      ":",
                            "\u02d0", "\u0301", "_",   "e",    "\u200b", "\u0435", "\uff11", "\u1100",
                            "\u1161", "\xff",   "(2)", "abcd", ".",      "\u200d", "\ufe0f", "\U0001f600"};
    Rng rng{1};
    for (int round = 0; round < 1500; ++round) {
        std::string wanted;
        for (int piece = rng.between(0, 14); piece > 0; --piece) wanted += pieces[rng.next() % pieces.size()];
        server::Roster roster;
        for (int namesake = 0; namesake < 3; ++namesake) {
            const std::string name = roster.add({}, wanted, 0, protocol::PlayerRole::guest).name;
            ASSERT_EQ(server::allowed_name(name, 0), name) << wanted;
        }
    }
}

// A state that passes, with one of everything, and short names for its parts.
struct Specimen {
    static constexpr game::ActorId player{0};
    static constexpr game::ActorId watcher{1};
    static constexpr game::ActorId stranger{9};
    static constexpr game::ActorId object = game::id_of_map_object(0);
    static constexpr game::ActorId enemy{game::first_spawned};

    explicit Specimen(game::ModeId mode) {
        match.begin(protocol::Phase::playing,
                    match_config(mode == game::ModeId::ball ? "pitch" : "yard", mode), {});
        for (int bot = 0; bot < 3; ++bot) match.roster().add_bot({});
        match.roster().at(watcher).wants_to_watch = true;
        match.place_players({});
        if (mode == game::ModeId::ball) return;
        add_enemy(world, match.rules(), game::Kind::rusher, of<game::Body>().position, 100);
        launch(world, match.rules(), attack(), of<game::Actor>());
    }

    template <typename Component>
    Component& of(game::ActorId id = player) {
        return world.entities.get<Component>(world.entity_of(id));
    }
    void give(const auto& component, game::ActorId id = player) {
        world.entities.put(world.entity_of(id), component);
    }
    void kill_with(const auto& component) {
        of<game::Health>().points = 0;
        give(component);
    }
    game::Attack attack() const { return {{world.tick, player}, game::Weapon::pistol, {100, 100}, {}}; }
    void each_bullet(const std::function<void(game::Bullet&)>& change) {
        world.entities.each<game::Bullet>([&](EntityId, game::Bullet& bullet) { change(bullet); });
    }

    server::Match match{Tick{3000}, 1};
    MatchState& state = match.edit_state();
    game::World& world = state.world;
};

struct StateDamage {
    const char* sentence;
    void (*apply)(Specimen&);
};

void expect_refused(game::ModeId mode, std::span<const StateDamage> damages) {
    Specimen specimen{mode};
    const MatchState whole = specimen.state;
    ASSERT_EQ(fault_of(whole, specimen.match), "");
    for (const auto& [sentence, apply] : damages) {
        specimen.state = whole;
        apply(specimen);
        EXPECT_THAT(fault_of(specimen.state, specimen.match), testing::HasSubstr(sentence));
    }
}

TEST(StateCheck, NamesWhatIsWrongWithAnActor) {
    using namespace game;
    using S = Specimen;
    const std::vector<StateDamage> damages{
        {"table of actors names a wrong entity", [](S& s) { s.world.actors[9] = s.world.actors[0]; }},
        {"table of actors names a wrong entity", [](S& s) { s.world.actors[9] = {0, 3}; }},
        {"missing from the table of actors", [](S& s) { s.world.actors[0] = {}; }},
        {"not exactly one of an actor and a bullet", [](S& s) { s.world.entities.create(Score{}); }},
        {"kind does not suit its id", [](S& s) { s.of<Actor>().kind = Kind::boss; }},
        {"components do not suit", [](S& s) { s.world.entities.remove<Roll>(s.world.actors[0]); }},
        {"components do not suit", [](S& s) { s.give(Expires{}); }},
        {"components do not suit", [](S& s) { s.give(Usercmd{}, S::enemy); }},
        {"an actor is outside the map", [](S& s) { s.of<Body>().position.x = -1_px; }},
        {"an actor's speed is 8192, but must be from -7936 to 7936",
         [](S& s) { s.of<Body>().velocity.y = 32_px; }},
        {"an actor's full health is 0", [](S& s) { s.of<Actor>(S::enemy).full_health = 0; }},
        {"an actor's health", [](S& s) { ++s.of<Health>().points; }},
        {"a shield", [](S& s) { s.of<Health>().shield = 601; }},
        {"does not follow from their perks", [](S& s) { ++s.of<Actor>().full_health; }},
        {"number of frags", [](S& s) { s.of<Score>().frags = INT32_MAX; }},
        {"number of deaths", [](S& s) { s.of<Score>().deaths = -1; }},
        {"a team that the mode lacks", [](S& s) { s.of<Actor>().team = Team::red; }},
        {"a player has a weapon that", [](S& s) { s.of<Arsenal>().spare = Gun{Weapon::bomb}; }},
        {"ammunition", [](S& s) { s.of<Arsenal>().held.ammo = 1000; }},
        {"cooldown", [](S& s) { s.of<Arsenal>(S::watcher).cooldown = 481; }},
        {"the time left of a roll", [](S& s) { s.of<Roll>().left = -1; }},
        {"a living player is waiting", [](S& s) { s.give(Respawn{s.world.tick}); }},
        {"in a way that the mode lacks", [](S& s) { s.kill_with(Downed{}); }},
        {"respawn tick", [](S& s) { s.kill_with(Respawn{s.world.tick + 3000}); }},
        {"a spectator is alive", [](S& s) { s.of<Health>(S::watcher).points = 1; }},
        {"a spectator follows", [](S& s) { s.of<Spectator>(S::watcher).following = S::enemy; }},
        {"a player's view", [](S& s) { s.of<Usercmd>().view = ViewTime{.steps = 1000}; }},
        {"error of aim", [](S& s) { s.of<BotAi>().aim_error = INT32_MAX; }},
        {"waypoint", [](S& s) { s.of<BotAi>().waypoint.x.raw = INT32_MIN; }},
        {"an enemy acts while dead", [](S& s) { s.of<Health>(S::enemy).points = 0; }},
        {"does not suit its owner",
         [](S& s) { s.of<EnemyAi>(S::enemy).attack = Attack{.weapon = Weapon::bite}; }},
        {"objects is missing", [](S& s) { s.world.entities.destroy(s.world.entity_of(S::object)); }},
        {"objects has moved", [](S& s) { ++s.of<Body>(S::object).position.x.raw; }},
        {"gone for good", [](S& s) { s.of<Health>(S::object).points = 0; }},
        {"the cover is not that of", [](S& s) { s.world.cover.pop_back(); }},
        {"gives the wrong cover", [](S& s) { std::ranges::fill(s.world.cover, Cover::nothing); }},
    };
    expect_refused(ModeId::dm, damages);
}

TEST(StateCheck, NamesWhatIsWrongWithTheRestOfTheWorld) {
    using namespace game;
    using S = Specimen;
    const std::vector<StateDamage> damages{
        {"a player who is not there", [](S& s) { s.world.entities.destroy(s.world.actors[0]); }},
        {"a bullet's damage", [](S& s) { s.each_bullet([](Bullet& bullet) { bullet.damage = -1; }); }},
        {"a bullet's pellet", [](S& s) { s.each_bullet([](Bullet& bullet) { bullet.pellet = 40; }); }},
        {"does not follow from its attack",
         [](S& s) { s.each_bullet([](Bullet& bullet) { ++bullet.last; }); }},
        {"a bullet's flight is over", [](S& s) { s.world.tick = s.world.tick + 300; }},
        {"the tick of a shot", [](S& s) { s.world.tick = s.world.tick + 600; }},
        {"not those of the last frame", [](S& s) { s.world.events.push(s.world.tick + 1, Killed{}); }},
        {"in order", [](S& s) { s.world.events.push(s.world.tick - 1, Fired{s.attack()}); }},
        {"an event's pellet", [](S& s) { s.world.events.push(s.world.tick, Hit{s.attack().id, 32}); }},
        {"an event happened outside", [](S& s) { s.world.events.push(s.world.tick, HitWall{{-9999, 0}}); }},
        {"a set of hitboxes", [](S& s) { s.world.lag_compensation.record(s.world.tick + 3); }},
        {"not in order of id", [](S& s) { s.world.lag_compensation.record(s.world.tick).resize(2); }},
        {"not that of a fighter",
         [](S& s) { s.world.lag_compensation.record(s.world.tick) = {{S::object}}; }},
        {"a source of the flow field", [](S& s) { s.world.flow_sources.players = {{-1, 0}}; }},
        {"the flow field's cover", [](S& s) { s.world.flow_sources.cover = {Cover::all}; }},
        {"a team's score", [](S& s) { s.world.round.progress.team_frags[1] = -1; }},
        {"has a winner but is not over", [](S& s) { s.world.round.winner = S::player; }},
        {"the wave is 100", [](S& s) { s.world.round.progress.wave = 100; }},
        {"the next wave", [](S& s) { s.world.round.progress.next_wave = Tick{-1}; }},
        {"no enemy", [](S& s) { s.world.round.spawn_queue = {Kind::door}; }},
        {"queued between waves", [](S& s) { s.world.round.spawn_queue = {Kind::boss}; }},
        {"a revival's progress", [](S& s) { s.kill_with(Downed{9999}); }},
        {"in a way that the mode lacks", [](S& s) { s.kill_with(Respawn{s.world.tick}); }},
    };
    expect_refused(ModeId::coop, damages);
}

TEST(StateCheck, NamesWhatIsWrongWithTheMatch) {
    using S = Specimen;
    const std::vector<StateDamage> damages{
        {"range of its encoding", [](S& s) { s.state.tuning.player.health = 0; }},
        {"another map", [](S& s) { ++s.state.map[0]; }},
        {"needs one rectangle", [](S& s) { s.state.mode = game::ModeId::ball; }},
        {"the world's tick", [](S& s) { s.world.tick = protocol::last_tick; }},
        {"the middle of a frame", [](S& s) { ++s.world.tick; }},
        {"the round's first tick", [](S& s) { ++s.state.began; }},
        {"the round's last tick", [](S& s) { s.world.round.ends = Tick{-1}; }},
        {"the last tick of the results", [](S& s) { s.state.results_end = protocol::last_tick; }},
        {"the countdown", [](S& s) { s.state.countdown_end = s.world.tick + 601; }},
        {"voted on before the results", [](S& s) { s.state.ballot.maps = {"yard"}; }},
        {"a voter is not in the roster", [](S& s) { s.state.ballot.picks[S::stranger] = 0; }},
        {"not on the ballot", [](S& s) { s.state.ballot.picks[S::player] = 0; }},
        {"a name in the tally", [](S& s) { s.state.tally.note({}, {.name = "a\nb"}, true, nullptr); }},
        {"number of wins", [](S& s) { s.state.tally.note({}, {.name = "Ann"}, true, nullptr); }},
        {"the frag limit", [](S& s) { s.world.round.frag_limit = -1; }},
        {"the round is not over", [](S& s) { s.state.phase = protocol::Phase::results; }},
        {"before the match has begun", [](S& s) { s.state.phase = protocol::Phase::room; }},
        {"under another's id", [](S& s) { s.state.roster.at(S::player).id = S::stranger; }},
        {"name is not allowed", [](S& s) { s.state.roster.at(S::player).name = "a\nb"; }},
        {"names look alike", [](S& s) { s.state.roster.at(S::watcher).name = "RIVET"; }},
        {"of the horde", [](S& s) { s.state.roster.at(S::player).team = game::Team::horde; }},
        {"in the world but not in the roster", [](S& s) { s.state.roster.remove({}, S::player); }},
        {"a score is held", [](S& s) { s.state.saved_players.hold(S::stranger, {}); }},
        {"among the saved players, a player's number of frags",
         [](S& s) { s.state.saved_players.hold(S::player, {.score = {-1, 0}}); }},
        {"among the saved players, a player is outside the map",
         [](S& s) {
             s.state.saved_players.save({}, {}, {.life = game::SuspendedLife{.position = {-1_px, 0_px}}}, {});
         }},
    };
    expect_refused(game::ModeId::dm, damages);
}

TEST(StateCheck, NamesWhatIsWrongWithARollbackMatch) {
    using S = Specimen;
    const std::vector<StateDamage> damages{
        {"the ball is outside", [](S& s) { s.state.rollback.world.ball.position.x = 60'000_px; }},
        {"a seat's body", [](S& s) { s.state.rollback.world.players[3].body.position.y = 60'000_px; }},
        {"not on its team", [](S& s) { s.state.rollback.seats[2] = S::stranger; }},
        {"not on its team", [](S& s) { s.state.rollback.seats[2] = S::watcher; }},
        {"two seats", [](S& s) { s.state.rollback.seats[2] = s.state.rollback.seats[0]; }},
        {"without an opponent", [](S& s) { s.state.rollback.ticks_without_opponent = INT32_MAX; }},
        {"holds more than players", [](S& s) { s.world.events.push(s.world.tick, game::Killed{}); }},
    };
    expect_refused(game::ModeId::ball, damages);
}

// Reads a registry whose only component is an empty one from the numbers of its encoding.
bool is_consistent_registry(const std::vector<std::uint32_t>& generations, std::vector<std::uint32_t> unused,
                            std::vector<EntityId> owners) {
    std::array<std::uint8_t, 64> bytes{};
    net::BitWriter writer{bytes};
    writer.list(generations, 8, [&](std::uint32_t generation) { writer.small(generation, 2, UINT32_MAX); });
    writer.list(unused, 8,
                [&](std::uint32_t index) { writer.ranged(index, 0, std::ssize(generations) - 1); });
    writer.list(owners, 8, [&](EntityId id) { protocol::world_state::field(writer, id); });

    net::BitReader reader{bytes};
    Registry<game::Prop> registry;
    registry.serialize(reader, 8, [&](auto& value) { protocol::world_state::field(reader, value); });
    EXPECT_TRUE(reader.ok());
    return registry.is_consistent();
}

TEST(StateCheck, ARegistryMustAgreeWithItself) {
    EXPECT_TRUE(is_consistent_registry({1, 2, 3}, {1}, {{0, 1}, {2, 3}}));
    EXPECT_FALSE(is_consistent_registry({1, 2, 3}, {}, {})) << "an unused index is not free";
    EXPECT_FALSE(is_consistent_registry({1, 2, 3}, {1, 0}, {})) << "a used index is free";
    EXPECT_FALSE(is_consistent_registry({1, 2, 3}, {1, 1}, {})) << "an index is free twice";
    EXPECT_FALSE(is_consistent_registry({1, 2, 3}, {1}, {{2, 1}})) << "a dead entity has a component";
    EXPECT_FALSE(is_consistent_registry({1, 2, 3}, {1}, {{0, 1}, {0, 1}})) << "an entity has it twice";
    EXPECT_FALSE(is_consistent_registry({1}, {}, {{UINT32_MAX - 1, 1}})) << "an index was never handed out";
    EXPECT_FALSE(is_consistent_registry({UINT32_MAX}, {}, {})) << "a generation is about to wrap";
}

TEST(StateCheck, ACountAloneDoesNotMakeAReaderAllocate) {
    std::size_t claimed = 1 << 20;
    std::array<std::uint8_t, 16> bytes{};
    net::BitWriter{bytes}.count(claimed, claimed);

    net::BitReader reader{bytes};
    std::vector<std::uint8_t> values;
    reader.list(values, claimed, [&](std::uint8_t& value) { reader.whole(value); });
    EXPECT_FALSE(reader.ok());
    EXPECT_LE(values.capacity(), 2 * bytes.size());
}

TEST(StateCheck, AWorldWithTooManyEntitiesIsWrittenButNotRead) {
    Specimen specimen{game::ModeId::dm};
    auto& entities = specimen.world.entities;
    while (entities.size() < protocol::world_state::max_entities) entities.create();
    EXPECT_TRUE(net::decode<MatchState>(net::encode(specimen.state)));
    entities.create();
    ASSERT_TRUE(net::fits_its_ranges(specimen.state));
    EXPECT_FALSE(net::decode<MatchState>(net::encode(specimen.state)));
}

// A snapshot cannot carry a negative position.
TEST(StateCheck, APlayerWhoOverlapsTheEdgeIsNotPushedOffTheMap) {
    Specimen specimen{game::ModeId::dm};
    specimen.world.entities.remove<game::BotAi>(specimen.world.entity_of(Specimen::player));
    specimen.of<game::Body>() = {{1_px, 1_px}, {2_px, 2_px}};
    ASSERT_EQ(fault_of(specimen.state, specimen.match), "");
    FrameTimer timer;
    for (int tick = 0; tick < ticks_per_frame; ++tick) specimen.match.step(timer);
    EXPECT_EQ(fault_of(specimen.state, specimen.match), "");
}

}  // namespace
}  // namespace shrapnel::test
