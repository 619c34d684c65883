// A campaign run on a real server: from level to level, and from one night to the next.
#include <gmock/gmock.h>

#include <set>

#include "game/campaign/areas.hpp"
#include "support/arena.hpp"
#include "support/campaign_play.hpp"

namespace shrapnel::test {
namespace {

ArenaOptions campaign_options() {
    return {
        .link = poor_link,
        .map = "",
        .variables = {
            {"sv_mode", "campaign"}, {"sv_run_seed", "4711"}, {"sv_difficulty", "hard"}, {"sv_bots", "1"}}};
}

class CampaignRun : public testing::Test {
protected:
    CampaignRun() {
        arena.on_event = [this](const server::ServerEvent& event) {
            gather(saves)(event);
            gather(endings)(event);
        };
    }

    game::Run run() { return run_of(arena.server.match()); }

    // Returns the upgrade that Ann picked.
    game::Perk finish_level() {
        const std::int32_t level = run().level;
        skip_to_the_exit(arena.server.match());
        EXPECT_TRUE(arena.run_until([&] { return ann.scene().perks.may_choose; }));
        const game::Perk picked = ann.scene().perks.offer[1];
        ann.hold({.presses = {.choice = 2}});
        EXPECT_TRUE(arena.run_until([&] { return run().level == level + 1; }, 60s));
        arena.run_for(2s);
        return picked;
    }

    void knock_everybody_down() {
        game::World& world = arena.server.match().edit_state().world;
        world.each_player([&](EntityId player, const game::Actor&, const game::Body&) {
            world.entities.get<game::Health>(player).points = 0;
            world.entities.put(player, game::Downed{});
        });
        arena.run_for(1s);
    }

    Arena arena{campaign_options()};
    Guest& ann = arena.join("Ann", {.key = 1});
    std::vector<server::RunSaved> saves;
    std::vector<server::RunEnded> endings;
};

TEST_F(CampaignRun, UpgradesWeaponsAndScoresGoThroughTheExitWithNoResultsInBetween) {
    EXPECT_EQ(ann.match_name(), "scrapyard 4711-1 campaign");
    arena.edit<game::Arsenal>(ann).spare = game::Gun{game::Weapon::flak, 1};
    arena.edit<game::Health>(ann).points = 10;
    arena.edit<game::Score>(ann).frags = 12;
    bool saw_results = false;
    ann.after_update = [&] {
        saw_results = saw_results ||
                      ann.client.lobby().match.value_or(client::MatchView{}).phase == client::Phase::results;
    };
    const game::Perk picked = finish_level();
    EXPECT_EQ(ann.match_name(), "scrapyard 4711-2 campaign");
    EXPECT_FALSE(saw_results);
    EXPECT_EQ(ann.scene().perks.level(picked), 1);
    EXPECT_GT(ann.scene().arsenal.spare.value_or(game::Gun{}).ammo, 1);
    EXPECT_THAT(ann.scene().health_points, testing::AllOf(testing::Gt(10), testing::Lt(100)));
    EXPECT_EQ(ann.client.lobby().players.at(ann.id()).score.frags, 12);
    EXPECT_EQ(run().party, 2);
    EXPECT_EQ(ann.client.lobby().progress.run.value_or(game::Run{}).difficulty, game::Skill::hard);
}

TEST_F(CampaignRun, ASavedRunGoesOnAnotherNightForWhoeverComesBackWhenever) {
    Guest& bob = arena.join("Bob", {.key = 2});
    arena.edit<game::Arsenal>(bob).held = {game::Weapon::hammer};
    arena.run_for(1s);
    bob.client.end(bob.now(), {});
    arena.run_for(1s);
    const game::Perk picked = finish_level();
    ASSERT_EQ(saves.size(), 1);

    Arena later{{.seed = 2, .variables = {{"sv_bots", "1"}}}};
    server::MatchConfig config = match_config("generated", game::ModeId::campaign);
    config.saved_run = content::parse_saved_run(content::format_saved_run(saves[0].saved)).value();
    later.server.rounds().change_map(config);
    later.run_for(5s);
    const Guest& ann_again = later.join("Ann", {.key = 1});
    later.run_for(3s);
    EXPECT_EQ(ann_again.match_name(), "scrapyard 4711-2 campaign");
    EXPECT_EQ(run_of(later.server.match()).difficulty, game::Skill::hard);
    EXPECT_EQ(ann_again.scene().perks.level(picked), 1);
    EXPECT_EQ(later.join("Bob", {.key = 2}).scene().arsenal.held.weapon, game::Weapon::hammer);
    later.world().entities.each<game::BotAi, game::Perks>(
        [](EntityId, const game::BotAi&, const game::Perks& perks) {
            EXPECT_NE(perks.levels, game::Perks{}.levels);
        });
    EXPECT_EQ(later.join("Cyd").scene().arsenal.held.weapon, game::Weapon::pistol);
}

TEST_F(CampaignRun, ALostRunIsReportedAndTheNextStartsAfreshWithItAsTheBest) {
    finish_level();
    EXPECT_EQ(run().best, 0);
    knock_everybody_down();
    ASSERT_EQ(endings.size(), 1);
    EXPECT_EQ(endings[0].run.level, 1);
    ASSERT_TRUE(arena.run_until([&] { return run().level == 0; }, 60s));
    arena.run_for(2s);
    EXPECT_EQ(run().best, 1);
    EXPECT_EQ(ann.scene().perks, game::Perks{.fights_when_down = true});
}

TEST_F(CampaignRun, IsNotLostWhenTheLastOneStandingDropsOut) {
    Guest& bob = arena.join("Bob", {.key = 2});
    finish_level();
    bob.client.end(bob.now(), {});
    arena.run_for(1s);
    knock_everybody_down();
    EXPECT_TRUE(endings.empty());
    ASSERT_TRUE(arena.run_until([&] { return !arena.world().round.over; }, 60s));
    EXPECT_EQ(run().level, 1);
}

TEST_F(CampaignRun, IsNotLostByBotsAloneAndWaitsForItsOwnPeople) {
    const game::Perk picked = finish_level();
    ann.client.end(ann.now(), {});
    arena.run_for(1s);
    knock_everybody_down();
    EXPECT_TRUE(endings.empty());
    const Guest& back = arena.join("Ann", {.key = 1});
    ASSERT_TRUE(arena.run_until([&] { return !arena.world().round.over; }, 60s));
    arena.run_for(2s);
    EXPECT_EQ(run().level, 1);
    EXPECT_EQ(back.scene().perks.level(picked), 1);
}

TEST_F(CampaignRun, GoesThroughEveryAreaAndIntoTheLoop) {
    std::set<std::string> areas;
    for (int level = 0; level < game::levels_per_loop; ++level) {
        areas.insert(ann.match_name().substr(0, ann.match_name().find(' ')));
        finish_level();
    }
    EXPECT_EQ(areas.size(), game::area_table.size());
    EXPECT_EQ(ann.match_name(), "scrapyard 4711-16 campaign");
    EXPECT_TRUE(has_won(run()));
}

TEST_F(CampaignRun, ADownedPlayerSeesWhatAFarFriendSeesAndPredictsTheirCrawl) {
    arena.set("sv_bots", "0");
    const Guest& bob = arena.join("Bob");
    game::World& world = arena.server.match().edit_state().world;
    world.entities.each<game::EnemyAi>(
        [](EntityId, game::EnemyAi& enemy) { enemy = {.ready_at = Tick{100'000}}; });
    const Point start = arena.on_server<game::Body>(ann).position.round();
    const auto distance = [&](const game::MapObject& object) {
        return std::abs(game::tile_centre(object.tile).x - start.x);
    };
    const Point distant = game::tile_centre(
        std::ranges::max(arena.server.match().level()->map->map_objects, {}, distance).tile);
    ASSERT_FALSE(protocol::in_interest_box(start, distant));
    arena.edit<game::Body>(bob).position = Vec2::pixels(distant);
    arena.edit<game::Health>(ann).points = 0;
    world.entities.put(world.entity_of(ann.id()), game::Downed{});
    arena.run_for(2s);
    const auto sees_bob = [&] {
        return std::ranges::count(ann.scene().others, bob.id(), &client::SceneActor::id) == 1;
    };
    EXPECT_FALSE(sees_bob());
    ann.hold({.presses = {.use = true}});
    arena.run_for(1s);
    EXPECT_EQ(ann.scene().watched, bob.id());
    EXPECT_TRUE(sees_bob());
    const std::uint64_t corrections = ann.client.stats().corrections;
    ann.hold({.move_x = 1});
    arena.run_for(1s);
    EXPECT_FALSE(ann.scene().watched);
    EXPECT_GT(ann.scene().own.position.x, static_cast<float>(start.x + 20));
    EXPECT_EQ(ann.client.stats().corrections, corrections);
}

TEST(CampaignMaps, AnotherMapIsRefusedWithTheOneToUse) {
    EXPECT_THAT(error_of(match_config("yard", game::ModeId::campaign).check()),
                testing::HasSubstr("use the map generated"));
    EXPECT_THAT(error_of(match_config("yard", game::ModeId::ctf).check()),
                testing::HasSubstr("try the map bastion"));
}

}  // namespace
}  // namespace shrapnel::test
