#include <gmock/gmock.h>

#include "server/match/teams.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using game::Team;
using testing::ElementsAre;

std::optional<Team> team_of(const Guest& guest) {
    return guest.client.lobby().players.at(guest.id()).info.team;
}

std::ptrdiff_t size_of(const Arena& arena, std::optional<Team> team) {
    return std::ranges::count(arena.server.match().roster().players(), team,
                              [](const auto& entry) { return entry.second.team; });
}

TEST(Teams, PeopleAreSplitEvenlyAndBotsFillAndBalance) {
    Arena arena{{.variables = {{"sv_mode", "tdm"}, {"sv_bot_fill", "6"}}}};
    Guest& ann = arena.join("Ann");
    const Guest& bob = arena.join("Bob");
    EXPECT_NE(team_of(ann), team_of(bob));
    ann.client.set_team({false, team_of(bob).value()});
    arena.run_for(500ms);
    EXPECT_EQ(team_of(ann), team_of(bob));
    EXPECT_EQ(arena.on_server<game::Actor>(ann).team, team_of(bob));
    EXPECT_EQ(size_of(arena, Team::red), 3);
    EXPECT_EQ(size_of(arena, Team::blue), 3);
}

TEST(Teams, ASwitchThatWouldUnbalanceIsRefusedAndTeamChatStaysInTheTeam) {
    Arena arena{{.variables = {{"sv_mode", "tdm"}}}};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    const Guest& cyd = arena.join("Cyd");
    ann.client.say("flank left", true);
    bob.client.set_team({false, Team::red});
    arena.run_for(500ms);
    EXPECT_EQ(team_of(bob), Team::blue);
    EXPECT_EQ(bob.client.lobby().chat.back().text, "That team has enough players.");
    EXPECT_THAT(cyd.chat_from(ann), ElementsAre("flank left"));
    EXPECT_THAT(bob.chat_from(ann), ElementsAre());
}

TEST(Teams, SpectatingIsNoQuickWayBackToLife) {
    Arena arena;
    Guest& ann = arena.join("Ann");
    ann.client.set_team({true});
    ann.client.set_team({});
    arena.run_for(11s);
    EXPECT_EQ(ann.scene().own.kind, game::Kind::spectator);
    EXPECT_THAT(ann.client.lobby().chat.back().text, testing::HasSubstr("Wait 10 seconds"));
    ann.client.set_team({});
    arena.run_for(1s);
    EXPECT_EQ(ann.scene().own.kind, game::Kind::player);
}

TEST(Teams, APlayerWhoDropsGetsTheirTeamBack) {
    Arena arena{{.variables = {{"sv_mode", "tdm"}}}};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob", {.key = 1});
    ASSERT_EQ(team_of(bob), Team::blue);
    ann.client.set_team({true});
    bob.frozen = true;
    arena.run_for(20s);
    EXPECT_EQ(team_of(arena.join("Bob", {.key = 1})), Team::blue);
}

TEST(Teams, TheNinthInCoopWatchesUntilThereIsRoom) {
    Arena arena{{.map = "generated", .variables = {{"sv_mode", "coop"}, {"sv_bots", "3"}}}};
    for (int count = 0; count < 9; ++count) arena.join("Guest");
    const Guest& last = arena.guests.back();
    EXPECT_EQ(last.scene().own.kind, game::Kind::spectator);
    EXPECT_EQ(arena.server.match().roster().players().size(), 9);
    EXPECT_EQ(*last.client.level()->map, *arena.server.match().rules().map);
    arena.guests.front().client.set_team({true});
    arena.run_for(500ms);
    EXPECT_EQ(last.scene().own.kind, game::Kind::player);
    EXPECT_EQ(size_of(arena, Team::blue), 8);
}

TEST(Teams, ASpectatorIsUnseenAndTheirViewStaysOnWhomTheyFollow) {
    Arena arena{{.link = poor_link}};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    ann.roam(false);
    bob.client.set_team({true});
    arena.run_for(2s);
    bob.hold({.fire = true});
    arena.run_for(10s);
    const client::Scene scene = bob.scene();
    EXPECT_EQ(scene.own.position,
              std::ranges::find(scene.others, ann.id(), &client::SceneActor::id)->position);
    EXPECT_EQ(std::ranges::count(ann.scene().others, game::Kind::player, &client::SceneActor::kind), 0);
    EXPECT_EQ(bob.client.stats().unexplained_corrections, 0);
}

class BallRotation : public testing::TestWithParam<int> {};

TEST_P(BallRotation, EverybodyPlaysEquallyOftenAndNobodyWaitsTwiceInARow) {
    const int people = GetParam();
    const int places = people < 4 ? 2 : 4;
    Arena arena{{.map = "pitch", .variables = {{"sv_mode", "ball"}}}};
    arena.join("Watcher").client.set_team({true});
    for (int count = 0; count < people; ++count) arena.join("Guest");
    std::map<game::ActorId, std::string> turns;
    for (int round = 0; round < people; ++round) {
        arena.server.rounds().begin(protocol::Phase::playing, arena.server.match().config());
        arena.run_for(1s);
        EXPECT_EQ(size_of(arena, Team::red), places / 2);
        EXPECT_EQ(size_of(arena, Team::blue), places / 2);
        for (const Guest& guest : arena.guests)
            turns[guest.id()] += arena.server.match().state().rollback.is_seated(guest.id()) ? 'P' : '-';
    }
    EXPECT_EQ(turns.extract(arena.guests.front().id()).mapped(), std::string(people, '-'));
    for (const auto& [id, played] : turns) {
        EXPECT_EQ(std::ranges::count(played, 'P'), places) << played;
        EXPECT_EQ(played.find("--"), std::string::npos) << played;
    }
}

INSTANTIATE_TEST_SUITE_P(People, BallRotation, testing::Values(3, 5, 6));

TEST(Teams, ABotGivesUpItsPlaceFirstAndTheQueueSurvivesACheckpoint) {
    server::Roster roster;
    const auto add_person = [&] { return roster.add({}, "Guest", 0, protocol::PlayerRole::guest).id; };
    const auto arrange = [&] {
        arrange_teams(roster, game::ball_game(), server::Balancing::on, [](game::ActorId) { return false; });
    };
    for (int count = 0; count < 3; ++count) add_person();
    const game::ActorId bot = roster.add_bot({}).id;
    arrange();
    const game::ActorId late = add_person();
    rotate_players(roster, game::ball_game(), server::Balancing::on);
    EXPECT_FALSE(roster.at(bot).team);
    EXPECT_TRUE(roster.at(late).team);

    const auto restored = net::decode<server::Roster>(net::encode(roster)).value_or(server::Roster{});
    EXPECT_EQ(restored.queue(), roster.queue());
}

}  // namespace
}  // namespace shrapnel::test
