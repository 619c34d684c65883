// Measures how many of the hits on a shooter's screen the server confirms, in a fight where everybody shoots.
// The tests print the figures that the docs quote.
#include <gtest/gtest.h>

#include <set>

#include "game/ai/enemies.hpp"
#include "support/arena.hpp"
#include "support/seeds.hpp"

namespace shrapnel::test {
namespace {

// Every hit that a screen showed is in exactly one of the last five counts.
struct HitCounts {
    int shown = 0;
    int confirmed = 0;
    int target_was_dead = 0;   // The server had killed the target, and the screen could not know yet.
    int shooter_was_dead = 0;  // Likewise the shooter, so the shot was never fired.
    int deflected = 0;         // A blade turned the bullet back before it got there.
    int missed = 0;

    double share(int count) const { return static_cast<double>(count) / shown; }
    // The share that the netcode is responsible for.
    double rate_of_possible() const { return static_cast<double>(confirmed) / (confirmed + missed); }
    void print(std::string_view what) const {
        fmt::print(
            "{}: {} hits shown; {:.2f}% confirmed, {:.2f}% target dead, {:.2f}% shooter dead, "
            "{:.2f}% deflected, {:.2f}% missed; {:.2f}% of the possible ones\n",
            what, shown, 100 * share(confirmed), 100 * share(target_was_dead), 100 * share(shooter_was_dead),
            100 * share(deflected), 100 * share(missed), 100 * rate_of_possible());
    }
};

struct HitRates {
    HitCounts all;
    std::map<game::Weapon, HitCounts> by_weapon;
};

// Keeps each shooter supplied with one weapon, and compares the hits that they predict with the server's.
// The `Feel` tests check that a predicted hit is one that the screen's geometry shows.
class HitJudge final : public server::MatchObserver {
public:
    explicit HitJudge(Arena& arena) : arena_{arena} { arena.server.set_observer(this); }

    void add_shooter(Guest& guest, game::Weapon weapon) {
        weapons_[guest.id()] = weapon;
        guest.roam(true);
        guest.after_update = [this, &guest, seen = Tick{}]() mutable {
            if (!guest.playing()) return;
            const client::Predictor& predictor = guest.snapshot_client()->predictor();
            if (predictor.predicted() == seen) return;
            seen = predictor.predicted();
            for (const auto& [tick, hit] : predictor.hits()) {
                if (hit.victim && hit.victim != guest.id())
                    shown_.try_emplace({hit.shot, hit.pellet, *hit.victim}, tick);
            }
        };
    }

    void add_to(HitRates& rates) const {
        constexpr std::int64_t still_in_flight = ticks_in(2s);
        for (const auto& [hit, tick] : shown_) {
            if (tick > arena_.world().tick - still_in_flight) continue;
            count(hit, tick, rates.all);
            count(hit, tick, rates.by_weapon[weapons_.at(hit.shot.owner)]);
        }
    }

    void on_message(Time /*now*/, const protocol::ServerMessage& /*message*/) override {}

    // This runs before the frame is sent, so nobody is ever told of another weapon.
    void on_step(Time /*due*/, const server::Match& match) override {
        game::World& world = arena_.server.match().edit_state().world;
        for (const auto& [tick, hit] : world.events.since<game::Hit>({})) {
            if (hit.victim) confirmed_.insert({hit.shot, hit.pellet, *hit.victim});
            if (!hit.victim) deflected_.insert({hit.shot, hit.pellet});
        }
        for (const auto& [tick, kill] : world.events.since<game::Killed>({}))
            deaths_.emplace(kill.victim, tick);
        for (const auto& [id, weapon] : weapons_) {
            if (!match.in_world(id)) continue;
            world.entities.get<game::Arsenal>(world.entity_of(id)).held = {
                weapon, match.rules().tuning.of(weapon).ammo};
        }
    }

private:
    struct HitId {
        game::ShotId shot;
        std::uint8_t pellet = 0;
        game::ActorId victim{};

        auto operator<=>(const HitId&) const = default;
    };

    bool was_dead(game::ActorId id, Tick tick) const {
        const std::int64_t respawn =
            game::ticks_of_ms(arena_.server.match().rules().tuning.player.respawn_ms);
        const auto [first, end] = deaths_.equal_range(id);
        return std::any_of(first, end, [&](const auto& death) {
            return death.second <= tick && tick < death.second + respawn;
        });
    }

    void count(const HitId& hit, Tick tick, HitCounts& counts) const {
        ++counts.shown;
        if (confirmed_.contains(hit)) {
            ++counts.confirmed;
        } else if (was_dead(hit.victim, tick)) {
            ++counts.target_was_dead;
        } else if (was_dead(hit.shot.owner, hit.shot.fired - 1)) {
            ++counts.shooter_was_dead;
        } else if (deflected_.contains({hit.shot, hit.pellet})) {
            ++counts.deflected;
        } else {
            ++counts.missed;
        }
    }

    Arena& arena_;
    std::map<game::ActorId, game::Weapon> weapons_;
    std::map<HitId, Tick> shown_;
    std::set<HitId> confirmed_;
    std::set<HitId> deflected_;
    std::multimap<game::ActorId, Tick> deaths_;
};

// Eight players fight in the pit. The weapons are dealt out in turn, starting further along for each seed.
HitRates fight_of_eight(const char* name, const net::LinkProfile& link) {
    HitRates rates;
    for (std::uint64_t seed = 1; seed <= seed_count(12); ++seed) {
        Arena arena{{.link = link, .seed = seed, .map = "pit"}};
        HitJudge judge{arena};
        for (std::size_t player = 0; player < 8; ++player)
            judge.add_shooter(arena.join("Player"),
                              game::arena_weapons[(seed + player) % game::arena_weapons.size()]);
        arena.run_for(90s);
        judge.add_to(rates);
    }
    for (const auto& [weapon, counts] : rates.by_weapon)
        counts.print(fmt::format("{}, {}", name, row_of(weapon).name));
    rates.all.print(name);
    EXPECT_EQ(rates.by_weapon.size(), game::arena_weapons.size());
    return rates;
}

void expect_rates(const HitRates& rates, double of_all, double of_possible, double worst_weapon) {
    // With fewer seeds the figures scatter more.
    const double slack = plays_every_seed ? 0 : 0.03;
    EXPECT_GE(rates.all.share(rates.all.confirmed), of_all - slack);
    EXPECT_GE(rates.all.rate_of_possible(), of_possible - slack);
    if (!plays_every_seed) return;
    for (const auto& [weapon, counts] : rates.by_weapon)
        EXPECT_GE(counts.rate_of_possible(), worst_weapon) << row_of(weapon).name;
}

TEST(HitRate, GoodLink) {
    expect_rates(fight_of_eight("good", good_link), 0.82, 0.998, 0.995);
}
TEST(HitRate, PoorLink) {
    expect_rates(fight_of_eight("poor", poor_link), 0.72, 0.988, 0.975);
}
TEST(HitRate, AwfulLink) {
    expect_rates(fight_of_eight("awful", awful_link), 0.63, 0.977, 0.93);
}

struct SlowLink {
    const char* name = "";
    int bots = 20;
    std::int32_t rate = protocol::max_rate;
    int snapshot_bytes = 512;
    std::int64_t bytes_per_second = 0;
    double loss = 0;
    const char* mode = "dm";
    std::size_t enemies = 0;  // They are kept at this number, and no player dies of them.
};

void keep_up_a_horde(Arena& arena, std::size_t enemies) {
    game::World& world = arena.server.match().edit_state().world;
    const game::Rules& rules = arena.server.match().rules();
    world.each_player([&](EntityId player, const game::Actor& actor, const game::Body&) {
        world.entities.get<game::Health>(player).points = actor.full_health;
        world.entities.get<game::Health>(player).shield = 10;
    });
    const Point tile{world.rng.between(1, 18), world.rng.between(1, 9)};
    if (world.entities.count<game::EnemyAi>() < enemies && !rules.map->solid(tile))
        add_enemy(world, rules, game::Kind::gunner, Vec2::pixels(game::tile_centre(tile)));
}

class HitRateOnASlowLink : public testing::TestWithParam<SlowLink> {};

INSTANTIATE_TEST_SUITE_P(
    Every, HitRateOnASlowLink,
    testing::Values(
        SlowLink{.name = "rate_1000", .rate = 1000}, SlowLink{.name = "rate_2000", .rate = 2000},
        SlowLink{.name = "rate_2000_with_loss", .rate = 2000, .loss = 0.05},
        SlowLink{.name = "rate_4000", .rate = 4000},
        SlowLink{.name = "rate_4000_among_60", .bots = 60, .rate = 4000},
        SlowLink{.name = "rate_2000_in_coop", .bots = 7, .rate = 2000, .mode = "coop"},
        SlowLink{.name = "rate_2000_in_a_horde", .bots = 7, .rate = 2000, .mode = "coop", .enemies = 150},
        SlowLink{.name = "small_snapshots", .snapshot_bytes = 128},
        SlowLink{.name = "thin_line", .bytes_per_second = 2500}, SlowLink{.name = "full_rate"},
        SlowLink{.name = "full_rate_among_150", .bots = 150}),
    [](const auto& each) { return each.param.name; });

TEST_P(HitRateOnASlowLink, WhoeverIsDrawnCanBeHitWhereTheyAreDrawn) {
    const SlowLink& link = GetParam();
    HitRates rates;
    client::PlayStats stats;
    double drawn = 0;
    int frames = 0;
    for (std::uint64_t seed = 1; seed <= seed_count(10); ++seed) {
        Arena arena{{.link = {100ms, 5ms, link.loss},
                     .seed = seed,
                     .map = "pit",
                     .variables = {{"sv_mode", link.mode},
                                   {"sv_max_players", "200"},
                                   {"sv_bots", std::to_string(link.bots)},
                                   {"sv_bot_skill", "easy"},
                                   {"sv_snapshot_bytes", std::to_string(link.snapshot_bytes)}}}};
        HitJudge judge{arena};
        Guest& shooter = arena.join("Shooter", {.rate = link.rate});
        shooter.down.bytes_per_second = link.bytes_per_second;
        judge.add_shooter(shooter, game::Weapon::pistol);
        arena.after_frame = [&] {
            if (!shooter.playing()) return;
            if (link.enemies > 0) keep_up_a_horde(arena, link.enemies);
            ++frames;
            drawn += static_cast<double>(
                std::ranges::count(shooter.scene().others, game::Kind::player, &client::SceneActor::kind));
        };
        arena.run_for(60s);
        judge.add_to(rates);
        stats += shooter.client.stats();
    }
    rates.all.print(link.name);
    fmt::print("{:.1f} players drawn; {:.1f} snapshots a second; the net graph shows {} of {} confirmed\n",
               drawn / frames, 20.0 * static_cast<double>(stats.snapshots) / frames, stats.confirmed_hits,
               stats.screen_hits);
    EXPECT_GE(rates.all.rate_of_possible(), plays_every_seed ? 0.975 : 0.95);
    if (link.enemies > 0) {
        EXPECT_NEAR(drawn / frames, link.bots, 0.1);
    }
}

}  // namespace
}  // namespace shrapnel::test
