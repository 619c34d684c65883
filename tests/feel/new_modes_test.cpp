// The campaign and ctf keep to the limits of the other modes, whatever upgrades the players hold.
#include <gtest/gtest.h>

#include "game/consistency.hpp"
#include "server/match/state_check.hpp"
#include "support/arena.hpp"
#include "support/campaign_play.hpp"
#include "support/seeds.hpp"

namespace shrapnel::test {
namespace {

server::MatchConfig campaign_at(std::int32_t seed, std::int32_t level) {
    server::MatchConfig config = match_config("generated", game::ModeId::campaign);
    config.saved_run = content::SavedRun{.run = {.seed = seed, .level = level}};
    return config;
}

// Eight players on a poor link, who run, fire and roll.
class FullMatch {
public:
    FullMatch(const server::MatchConfig& config, std::uint64_t seed)
        : arena{{.link = poor_link, .seed = seed}} {
        for (int player = 0; player < 8; ++player) arena.join("Player");
        arena.server.rounds().change_map(config);
        arena.run_for(6s);
        for (Guest& guest : arena.guests) {
            guest.roam(true);
            before_ += guest.client.stats();
        }
        arena.watch_down = [this](const net::Datagram& datagram) {
            largest_datagram = std::max(largest_datagram, datagram.packet.size());
            return true;
        };
    }

    void play(int seconds) {
        for (int second = 0; second < seconds; ++second) {
            for (Guest& guest : arena.guests) guest.hold({.presses = {.roll = second % 2 == 0}});
            arena.run_for(1s);
            ASSERT_EQ(error_of(check_state(arena.server.match().state(), *arena.server.match().level())),
                      "(it worked)");
        }
    }

    void add_to(client::PlayStats& sum) const {
        client::PlayStats after;
        for (const Guest& guest : arena.guests) after += guest.client.stats();
        sum += {.snapshots = after.snapshots - before_.snapshots,
                .unexplained_corrections = after.unexplained_corrections - before_.unexplained_corrections};
        sum.screen_hits += after.screen_hits - before_.screen_hits;
        sum.confirmed_hits += after.confirmed_hits - before_.confirmed_hits;
    }

    Arena arena;
    std::size_t largest_datagram = 0;

private:
    client::PlayStats before_;
};

void expect_few_corrections(const char* name, const client::PlayStats& sum, std::size_t largest_datagram) {
    const double unexplained =
        static_cast<double>(sum.unexplained_corrections) / static_cast<double>(sum.snapshots);
    fmt::print(
        "{}: {:.2f}% of {} snapshots unexplained; the largest datagram has {} bytes; {} of {} hits "
        "confirmed\n",
        name, 100 * unexplained, sum.snapshots, largest_datagram, sum.confirmed_hits, sum.screen_hits);
    EXPECT_LT(unexplained, plays_every_seed ? 0.004 : 0.008);
    EXPECT_LE(largest_datagram, 512);
}

// Each of the three bosses, with all of the level's enemies awake, against every upgrade at its highest
// level.
TEST(NewModes, TheCampaignWithEveryUpgradeFitsItsSnapshotsAndIsPredictedAsWellAsADeathmatch) {
    client::PlayStats sum;
    std::size_t largest = 0;
    for (int seed = 1; seed <= (plays_every_seed ? 6 : 1); ++seed) {
        FullMatch match{campaign_at(seed, game::levels_per_area * seed - 1),
                        static_cast<std::uint64_t>(seed)};
        server::Match& on_server = match.arena.server.match();
        std::size_t turn = seed;
        for (const Guest& guest : match.arena.guests) {
            for (const game::Perk perk : game::all_perks) grant(on_server, guest.id(), perk);
            const game::Weapon weapon = game::carried_weapons[game::arena_weapons.size() + turn++ % 8];
            match.arena.edit<game::Arsenal>(guest).held = {weapon, on_server.rules().tuning.of(weapon).ammo};
        }
        match.arena.after_frame = [&] { keep_the_fight_going(on_server); };
        match.play(plays_every_seed ? 30 : 15);
        EXPECT_GT(run_of(on_server).kills, 5);
        match.add_to(sum);
        largest = std::max(largest, match.largest_datagram);
    }
    expect_few_corrections("campaign", sum, largest);
}

TEST(NewModes, CaptureTheFlagFitsItsSnapshotsAndIsPredictedAsWellAsADeathmatch) {
    client::PlayStats sum;
    std::size_t largest = 0;
    for (int seed = 1; seed <= (plays_every_seed ? 4 : 1); ++seed) {
        FullMatch match{match_config("bastion", game::ModeId::ctf), static_cast<std::uint64_t>(seed)};
        match.arena.set("sv_bots", "6");
        match.play(plays_every_seed ? 45 : 15);
        match.add_to(sum);
        largest = std::max(largest, match.largest_datagram);
    }
    expect_few_corrections("ctf", sum, largest);
}

// A bot holds the pair, and takes each weapon in turn into a fight with a boss.
void play_with_pair(game::Perk first, game::Perk second) {
    static const server::MatchConfig config = campaign_at(1, 2 * game::levels_per_area - 1);
    server::Match match{Tick{}, 1};
    const game::ActorId bot = match.roster().add_bot({}).id;
    match.begin(protocol::Phase::playing, config, {});
    match.place_players({});
    FrameTimer timer;
    for (int tick = 0; tick < ticks_per_frame; ++tick) match.step(timer);
    grant(match, bot, first);
    grant(match, bot, second);
    game::World& world = match.edit_state().world;
    const EntityId player = world.entity_of(bot);
    world.entities.get<game::Body>(player).position =
        Vec2::pixels(game::tile_centre(run_of(match).exit + Point{2, 0}));
    for (const game::Weapon weapon : game::carried_weapons) {
        world.entities.put(player, game::Arsenal{{weapon, config.tuning.of(weapon).ammo}});
        keep_the_fight_going(match);
        for (int tick = 0; tick < 12 * ticks_per_frame; ++tick) match.step(timer);
        ASSERT_EQ(error_of(check_world(world, match.rules(), config.mode, game::WorldUse::stepped)),
                  "(it worked)");
        ASSERT_TRUE(net::fits_its_ranges(protocol::own_state(world, player)));
        ASSERT_LT(world.entities.count<game::Bullet>(), 512);
    }
    EXPECT_GT(match.stats_of(bot).damage, 0);
}

TEST(NewModes, NoPairOfUpgradesBreaksALimit) {
    for (std::size_t first = 0; first < game::all_perks.size(); first += plays_every_seed ? 1 : 12) {
        for (std::size_t second = first + 1; second < game::all_perks.size();
             second += plays_every_seed ? 1 : 3) {
            SCOPED_TRACE(fmt::format("{} and {}", game::perk_names[first], game::perk_names[second]));
            play_with_pair(game::all_perks[first], game::all_perks[second]);
        }
    }
}

}  // namespace
}  // namespace shrapnel::test
