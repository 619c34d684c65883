// Four players, 200 enemies and 500 bullets in view, on a clean line at 100 ms.
#include <gtest/gtest.h>

#include <set>

#include "game/ai/enemies.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using game::Kind;

// All of the map is in everyone's area of interest. What costs most is either many attacks or many movers, so
// there is a horde of each sort.
class Horde : public testing::TestWithParam<std::string> {
protected:
    Horde() {
        for (const char* name : {"Ann", "Bob", "Cyd", "Dee"}) arena.join(name).roam(true);
        arena.after_frame = [this] { keep_up(); };
        arena.run_for(6s);
    }

    // Nobody dies of it, and the fallen enemies are replaced.
    void keep_up() {
        game::World& world = arena.server.match().edit_state().world;
        for (const Guest& guest : arena.guests) {
            if (guest.playing()) arena.edit<game::Health>(guest).points = 1000;
        }
        const std::array kinds{Kind::gunner, Kind::spreader, Kind::rusher,
                               Kind::gunner, Kind::spreader, restless() ? Kind::gunner : Kind::sniper};
        const game::Rules& rules = arena.server.match().rules();
        for (int added = 0; added < 4 && world.entities.count<game::EnemyAi>() < 215; ++added) {
            const Point tile{rng.between(1, 18), rng.between(1, 9)};
            if (!rules.map->solid(tile))
                add_enemy(world, rules, kinds[rng.between(0, 5)], Vec2::pixels(game::tile_centre(tile)));
        }
    }

    static bool restless() { return GetParam() == "restless"; }

    static void tune(game::Tuning& tuning) {
        tuning.player.health = 1000;
        tuning.weapons[index_of(game::Weapon::ring)].pellets = restless() ? 32 : 16;
        if (!restless()) return;
        for (game::EnemyTuning& enemy : tuning.enemies) enemy.speed = 150;
        for (const game::Weapon weapon : {game::Weapon::burst, game::Weapon::bite, game::Weapon::ring}) {
            tuning.weapons[index_of(weapon)].interval_ms = weapon == game::Weapon::ring ? 4000 : 8000;
        }
    }

    Rng rng{1};
    Arena arena{{.link = {100ms}, .map = "pit", .variables = {{"sv_mode", "coop"}}, .tune = tune}};
};

INSTANTIATE_TEST_SUITE_P(Coop, Horde, testing::Values("trigger_happy", "restless"),
                         [](const auto& each) { return each.param; });

TEST_P(Horde, SnapshotsFitTheNearestAreAlwaysFreshAndNoneGrowsStale) {
    std::size_t largest = 0;
    arena.watch_down = [&](const net::Datagram& datagram) {
        largest = std::max(largest, datagram.packet.size());
        return true;
    };
    std::map<Tick, server::Frame> frames;
    arena.after_frame = [&] {
        keep_up();
        frames[arena.world().tick] = arena.snapshot_history().latest();
    };
    const Guest& ann = arena.guests.front();
    std::size_t enemies_seen = 0;
    std::size_t bullets = 0;
    std::int64_t stalest = 0;
    int near_ones_missed = 0;
    constexpr int checks = 400;
    arena.run_for(1s);
    for (int check = 0; check < checks; ++check) {
        arena.run_for(frame_duration);
        bullets += ann.scene().bullets.size();
        const Tick tick = ann.snapshot_client()->confirmed();
        const Point centre = frames.at(tick).find(ann.id())->state.position;
        std::vector<std::pair<std::int64_t, game::ActorId>> enemies;
        for (const auto& [id, state, changed] : frames.at(tick).actors) {
            const Vec2 offset = Vec2::pixels(state.position - centre);
            if (is_enemy(state.vitals.kind) && state.alive()) enemies.emplace_back(dot(offset, offset), id);
        }
        enemies_seen += enemies.size();
        std::ranges::sort(enemies);
        for (std::size_t rank = 0; rank < enemies.size(); ++rank) {
            const game::ActorId id = enemies[rank].second;
            std::int64_t age = 0;
            while (frames.at(tick - age).find(id) && !ann.snapshot_client()->snapshots().told(id, tick - age))
                age += ticks_per_frame;
            stalest = std::max(stalest, age);
            near_ones_missed += rank < 40 && age > 0 ? 1 : 0;
        }
    }
    fmt::print("{} bullets in view, largest snapshot {} bytes, stalest enemy {} ms\n", bullets / checks,
               largest, milliseconds_in(duration_of(stalest)));
    EXPECT_GE(enemies_seen / checks, 200);
    EXPECT_GE(bullets / checks, 500);
    EXPECT_LE(largest, 512);
    EXPECT_EQ(near_ones_missed, 0);
    EXPECT_LE(duration_of(stalest), 250ms);
}

TEST_P(Horde, EveryBulletThatHurtsWasOnTheScreenBefore) {
    Guest& ann = arena.guests.front();
    std::map<std::pair<game::ShotId, std::uint8_t>, Tick> first_drawn;
    std::map<game::ShotId, Tick> first_warned;
    Tick drawn;
    ann.after_update = [&] {
        if (std::exchange(drawn, ann.snapshot_client()->predictor().predicted()) == drawn) return;
        const client::Scene scene = ann.scene();
        for (const client::SceneBullet& bullet : scene.bullets)
            first_drawn.try_emplace({bullet.shot, bullet.pellet}, scene.tick);
        for (const client::SceneWarning& warning : scene.warnings)
            first_warned.try_emplace(warning.attack.id, scene.tick);
    };
    arena.run_for(4s);
    int hits = 0;
    arena.after_frame = [&] {
        keep_up();
        for (const auto& [tick, hit] : arena.world().events.since<game::Hit>({})) {
            if (hit.victim != ann.id() || hit.shot.owner == ann.id()) continue;
            ++hits;
            ASSERT_LE(first_drawn.at({hit.shot, hit.pellet}), tick);
            ASSERT_LT(first_warned.at(hit.shot), hit.shot.fired);
        }
    };
    arena.run_until([&] { return hits > 200; }, 2min);
    EXPECT_GT(hits, 200);
}

TEST_P(Horde, ALateJoinerHasEverythingWithinASecond) {
    const Guest& eve = arena.join("Eve");
    const server::Frame then = arena.snapshot_history().latest();
    arena.run_for(1s);
    const server::Frame& now = arena.snapshot_history().latest();
    for (const server::FrameActor& actor : then.actors) {
        if (actor.id == eve.id() || !now.find(actor.id)) continue;
        EXPECT_TRUE(eve.snapshot_client()->snapshots().at(actor.id, now.tick));
    }
    const auto hostile = [](const Guest& guest) {
        return static_cast<double>(std::ranges::count(guest.scene().bullets, client::Relation::hostile,
                                                      &client::SceneBullet::relation));
    };
    EXPECT_GT(hostile(eve), 0.95 * hostile(arena.guests.front()));
}

}  // namespace
}  // namespace shrapnel::test
