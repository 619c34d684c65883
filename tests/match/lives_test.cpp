// No way of leaving and coming back heals, revives or rearms.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using game::Weapon;

enum class Exit : std::uint8_t {
    rejoin,
    rejoin_much_later,
    rejoin_twice,
    crash,
    kick,
    spectate,
    spectate_and_rejoin
};

class Lives : public testing::TestWithParam<Exit> {
protected:
    // Enemies never come. Bob keeps the round going.
    void start(const std::string& mode) {
        arena = std::make_unique<Arena>(ArenaOptions{.link = good_link, .variables = {{"sv_mode", mode}}});
        arena->after_frame = [this] {
            arena->server.match().edit_state().world.round.progress.next_wave = arena->world().tick + 100;
        };
        bob = &arena->join("Bob");
        ann = &arena->join("Ann", {.key = 1});
        arena->run_for(5s);
        place = arena->on_server<game::Body>(*ann).position;
    }

    void put_down(const auto& component) {
        game::World& world = arena->server.match().edit_state().world;
        arena->edit<game::Health>(*ann).points = 0;
        world.entities.put(world.entity_of(ann->id()), component);
    }

    void leave_and_come_back() {
        if (GetParam() == Exit::spectate || GetParam() == Exit::spectate_and_rejoin) {
            ann->client.set_team({.watch = true});
            arena->run_for(200ms);
            ann->hold({.move_x = 1});
            arena->run_for(11s);
            ann->hold({});
            arena->run_for(200ms);
            ASSERT_EQ(arena->on_server<game::Actor>(*ann).kind, game::Kind::spectator);
        }
        switch (GetParam()) {
            case Exit::spectate: ann->client.set_team({}); break;
            case Exit::crash: ann->frozen = true; break;
            case Exit::kick: ASSERT_TRUE(moderate(arena->server, {"kick", "Ann"})); break;
            default: ann->client.end(arena->now(), {});
        }
        arena->run_for(GetParam() == Exit::rejoin_much_later ? 3min : 200ms);
        if (GetParam() == Exit::rejoin_twice) leave_again_while_loading();
        if (GetParam() != Exit::spectate) ann = &arena->join("Ann", {.key = 1});
        arena->run_for(200ms);
        ASSERT_EQ(arena->on_server<game::Actor>(*ann).kind, game::Kind::player);
    }

    void leave_again_while_loading() {
        Guest& brief = arena->add("Ann", {.key = 1});
        ASSERT_TRUE(arena->run_until([&] { return arena->server.sessions().size() == 2; }));
        brief.client.end(arena->now(), {});
        arena->run_for(200ms);
    }

    std::unique_ptr<Arena> arena;
    Guest* ann = nullptr;
    Guest* bob = nullptr;
    Vec2 place;
};

INSTANTIATE_TEST_SUITE_P(EveryExit, Lives,
                         testing::Values(Exit::rejoin, Exit::rejoin_much_later, Exit::rejoin_twice,
                                         Exit::crash, Exit::kick, Exit::spectate, Exit::spectate_and_rejoin));

TEST_P(Lives, APlayerComesBackAsTheyWere) {
    for (const char* mode : {"dm", "tdm", "coop"}) {
        SCOPED_TRACE(mode);
        start(mode);
        const game::Arsenal arsenal{.held = {Weapon::blade, 0}, .spare = game::Gun{Weapon::shotgun, 3}};
        const game::Perks perks{.levels = {2, 0, 1, 3, 0}, .may_choose = true};
        arena->edit<game::Health>(*ann).points = 17;
        arena->edit<game::Arsenal>(*ann) = arsenal;
        arena->edit<game::Perks>(*ann) = perks;
        leave_and_come_back();
        EXPECT_EQ(arena->on_server<game::Health>(*ann).points, 17);
        EXPECT_EQ(arena->on_server<game::Health>(*ann).shield, 0);
        EXPECT_EQ(arena->on_server<game::Body>(*ann).position, place);
        EXPECT_EQ(ann->scene().arsenal, arsenal);
        EXPECT_EQ(ann->scene().perks, perks);
    }
}

TEST_P(Lives, ADownedPlayerStaysDownUntilAFriendHelps) {
    start("coop");
    arena->edit<game::Body>(*bob).position =
        Vec2::pixels(match_config("yard").level->map->spawns[0].position);
    place = Vec2::pixels(match_config("yard").level->map->spawns[1].position);
    arena->edit<game::Body>(*ann).position = place;
    put_down(game::Downed{});
    leave_and_come_back();
    arena->run_for(10s);
    EXPECT_FALSE(arena->on_server<game::Health>(*ann).alive());
    arena->edit<game::Body>(*bob).position = place;
    arena->run_for(10s);
    EXPECT_TRUE(arena->on_server<game::Health>(*ann).alive());
}

TEST_P(Lives, TheDeadRespawnNoSooner) {
    start("dm");
    const Tick respawn = arena->world().tick + ticks_in(20s);
    put_down(game::Respawn{respawn});
    leave_and_come_back();
    ASSERT_TRUE(arena->run_until([&] { return arena->on_server<game::Health>(*ann).alive(); }, 30s));
    EXPECT_GE(arena->world().tick, respawn);
}

TEST(ChangingSides, MovesAPlayerButDoesNotHealThem) {
    Arena arena{{.variables = {{"sv_mode", "tdm"}}}};
    Guest& ann = arena.join("Ann");
    arena.run_for(5s);
    ASSERT_EQ(arena.on_server<game::Actor>(ann).team, game::Team::red);
    const Vec2 place = arena.on_server<game::Body>(ann).position;
    arena.edit<game::Health>(ann).points = 17;
    arena.edit<game::Arsenal>(ann).held = {Weapon::rail, 1};
    ann.client.set_team({.team = game::Team::blue});
    arena.run_for(200ms);
    EXPECT_EQ(arena.on_server<game::Actor>(ann).team, game::Team::blue);
    EXPECT_NE(arena.on_server<game::Body>(ann).position, place);
    EXPECT_EQ(arena.on_server<game::Health>(ann).points, 17);
    EXPECT_EQ(arena.on_server<game::Arsenal>(ann).held, (game::Gun{Weapon::rail, 1}));
}

TEST(PlayingAlone, RejoiningDoesNotStartAFreshRound) {
    Arena arena;
    Guest& ann = arena.join("Ann", {.key = 1});
    arena.edit<game::Health>(ann).points = 17;
    ann.client.end(arena.now(), {});
    arena.run_for(1s);
    EXPECT_EQ(arena.on_server<game::Health>(arena.join("Ann", {.key = 1})).points, 17);
}

}  // namespace
}  // namespace shrapnel::test
