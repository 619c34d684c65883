// Measures how the game feels on a good, a poor and an awful link. The tests print the figures that the docs
// quote.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "support/arena.hpp"
#include "support/seeds.hpp"

namespace shrapnel::test {
namespace {

// Judges a shooter's screen by the scenes alone, with geometry of its own. A screen hit is a shot whose
// flight comes at least 2 pixels inside a target's hit circle, where the target is still alive on the server
// when the shot gets there.
class ScreenJudge {
public:
    ScreenJudge(Arena& arena, Guest& shooter) : arena_{arena}, shooter_{shooter} {
        shooter.after_update = [this] { watch_screen(); };
        arena.after_frame = [this] { watch_server(); };
    }

    // Counts the screen hits, and how many of them the server confirmed.
    std::pair<int, int> tally() const {
        int hits = 0;
        int confirmed = 0;
        for (const auto& [fired, hit_on_screen] : screen_hits_) {
            const auto [target, when] = hit_on_screen;
            const bool gone = std::ranges::any_of(deaths_, [&](const auto& death) {
                return death.victim == target && death.shot != fired && death.tick <= when &&
                       when - death.tick < 2 * ticks_per_second;
            });
            if (gone || when > arena_.world().tick - 10) continue;
            ++hits;
            confirmed += server_hits_.contains({fired, target}) ? 1 : 0;
        }
        return {hits, confirmed};
    }

private:
    struct Flight {
        Tick fired;
        Vec2f origin;
        Vec2f velocity;
        std::optional<game::ActorId> grazed;
    };

    struct Death {
        Tick tick;
        game::ActorId victim{};
        Tick shot;
    };

    void watch_screen() {
        const client::Scene scene = shooter_.scene();
        const game::Tuning& tuning = arena_.server.match().rules().tuning;
        for (const client::Effect& effect : shooter_.client.take_effects()) {
            if (effect.type != client::Effect::Type::shot || effect.actor != shooter_.id()) continue;
            const double angle = effect.direction.raw * 2 * std::numbers::pi / Angle::turn;
            flights_.push_back(
                {scene.tick, effect.position,
                 Vec2f{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))} *
                     (static_cast<float>(tuning.of(game::Weapon::pistol).speed) / 60)});
        }
        std::erase_if(flights_, [&](Flight& flight) { return !flies_on(flight, scene, tuning); });
    }

    bool flies_on(Flight& flight, const client::Scene& scene, const game::Tuning& tuning) {
        const double flown = static_cast<double>(scene.tick - flight.fired) + scene.fraction;
        const Vec2f place = flight.origin + flight.velocity * static_cast<float>(flown);
        const auto fixed = [](Vec2f point) {
            return Vec2{{static_cast<int>(point.x * 256)}, {static_cast<int>(point.y * 256)}};
        };
        if (flown > tuning.of(game::Weapon::pistol).flight_ms * 0.06 ||
            game::cast_ray({*shooter_.client.level()->map}, fixed(flight.origin), fixed(place)))
            return false;
        std::map<game::ActorId, float> depths;
        for (const client::SceneActor& other : scene.others) {
            const Vec2f gap = other.position - place;
            const float depth =
                static_cast<float>(tuning.player.radius + tuning.of(game::Weapon::pistol).radius) -
                std::hypot(gap.x, gap.y);
            if (other.alive() && depth > -2) depths[other.id] = depth;
        }
        // A shot that has come near two players may fairly stop at either.
        for (const auto& [id, depth] : depths) {
            if (flight.grazed.value_or(id) != id || depths.size() > 1) return false;
            flight.grazed = id;
            if (depth < 2) continue;
            screen_hits_[flight.fired] = {id, scene.tick};
            return false;
        }
        return true;
    }

    void watch_server() {
        const auto& events = arena_.world().events;
        const Tick first = arena_.world().tick - 2;
        for (const auto& [tick, hit] : events.since<game::Hit>(first))
            server_hits_.insert({hit.shot.fired, hit.victim.value()});
        for (const auto& [tick, kill] : events.since<game::Killed>(first)) {
            deaths_.push_back({tick, kill.victim, events.since<game::Hit>(tick).front().event.shot.fired});
        }
    }

    Arena& arena_;
    Guest& shooter_;
    std::vector<Flight> flights_;
    std::map<Tick, std::pair<game::ActorId, Tick>> screen_hits_;
    std::set<std::pair<Tick, game::ActorId>> server_hits_;
    std::vector<Death> deaths_;
};

struct Measurements {
    Duration margin{};  // The margin of the player who had the worst one.
    client::PlayStats play;
    int hits = 0;
    int confirmed = 0;

    double unexplained() const {
        return static_cast<double>(play.unexplained_corrections) / static_cast<double>(play.snapshots);
    }
    double hit_rate() const { return static_cast<double>(confirmed) / hits; }
};

// One player shoots and two dodge, all turning four times a second, from the moment they join.
Measurements measure(const char* name, const net::LinkProfile& link, bool compensate) {
    constexpr int seeds = seed_count(30);
    Measurements measured;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        Arena arena{{.link = link,
                     .seed = seed,
                     .map = "pit",
                     .variables = {{"sv_max_rewind", compensate ? "500" : "0"}}}};
        Guest& shooter = arena.join("Shooter");
        shooter.roam(true);
        const ScreenJudge judge{arena, shooter};
        arena.join("Ann").roam(false);
        arena.join("Bob").roam(false);
        arena.run_for(90s);

        for (const Guest& guest : arena.guests) {
            measured.play += guest.client.stats();
            // The server learns of an arrival up to one drain late.
            measured.margin = std::max(measured.margin, arena.session(guest).replicator()->mean_input_wait() +
                                                            server::FrameSchedule::drain_interval);
        }
        const auto [hits, confirmed] = judge.tally();
        measured.hits += hits;
        measured.confirmed += confirmed;
    }
    fmt::print(
        "{}, compensation {}: margin {} ms; {:.2f}% of {} snapshots unexplained; {} of {} screen hits "
        "confirmed, {:.2f}%\n",
        name, compensate ? "on" : "off", milliseconds_in(measured.margin), 100 * measured.unexplained(),
        measured.play.snapshots, measured.confirmed, measured.hits, 100 * measured.hit_rate());
    EXPECT_GT(measured.hits, 50 * seeds);
    return measured;
}

TEST(Feel, GoodLink) {
    const Measurements measured = measure("good", good_link, true);
    EXPECT_LE(measured.margin, 35ms);
    EXPECT_EQ(measured.play.unexplained_corrections, 0);
    if (plays_every_seed) {
        EXPECT_GE(measured.hit_rate(), 0.999);
    }
}

TEST(Feel, PoorLink) {
    const Measurements measured = measure("poor", poor_link, true);
    EXPECT_LE(measured.margin, 70ms);
    EXPECT_LT(measured.unexplained(), 0.004);
    EXPECT_GE(measured.hit_rate(), plays_every_seed ? 0.997 : 0.99);
}

TEST(Feel, AwfulLink) {
    const Measurements measured = measure("awful", awful_link, true);
    EXPECT_LE(measured.margin, 110ms);
    EXPECT_LT(measured.unexplained(), 0.006);
    EXPECT_GE(measured.hit_rate(), plays_every_seed ? 0.988 : 0.975);
}

TEST(Feel, GoodLinkMissesWithoutCompensation) {
    EXPECT_LT(measure("good", good_link, false).hit_rate(), 0.75);
}
TEST(Feel, PoorLinkMissesWithoutCompensation) {
    EXPECT_LT(measure("poor", poor_link, false).hit_rate(), 0.4);
}
TEST(Feel, AwfulLinkMissesWithoutCompensation) {
    EXPECT_LT(measure("awful", awful_link, false).hit_rate(), 0.4);
}

}  // namespace
}  // namespace shrapnel::test
