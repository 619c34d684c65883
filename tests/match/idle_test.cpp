// Players who have left their controls.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

bool has_a_place(const Arena& arena, const Guest& guest) {
    return arena.session(guest).player().team.has_value();
}

TEST(IdlePlayers, AreWarnedThenWatchAndPlayAgainOnceTheyMoveInEitherNetcode) {
    for (const auto& [map, mode] : {std::pair{"yard", "dm"}, {"pitch", "ball"}}) {
        Arena arena{{.link = poor_link,
                     .map = map,
                     .variables = {{"sv_mode", mode}, {"sv_idle_time", "20"}, {"sv_bot_fill", "4"}}}};
        Guest& ann = arena.join("Ann");
        Guest& bob = arena.join("Bob");
        bob.roam(false);
        arena.run_for(15s);
        EXPECT_EQ(last_chat(ann), "Move within 10 seconds, or you go to the spectators.") << mode;
        EXPECT_TRUE(has_a_place(arena, ann)) << mode;
        arena.run_for(8s);
        EXPECT_FALSE(has_a_place(arena, ann)) << mode;
        EXPECT_TRUE(has_a_place(arena, bob)) << mode;
        ann.hold({.move_x = 1});
        arena.run_for(2s);
        EXPECT_TRUE(has_a_place(arena, ann)) << mode;
    }
}

TEST(IdlePlayers, IncludeOneWhoseKeyIsStuckButNotOneWhoTalksOrTheHost) {
    Arena arena{{.variables = {{"sv_idle_time", "5"}}, .host_address = address(200)}};
    const Guest& host = arena.join("Host", {.address = address(200)});
    Guest& stuck = arena.join("Stuck");
    Guest& talker = arena.join("Talker");
    stuck.hold({.move_x = 1});
    for (int line = 0; line < 4; ++line) {
        talker.client.say("brb");
        arena.run_for(3s);
    }
    EXPECT_FALSE(has_a_place(arena, stuck));
    EXPECT_TRUE(has_a_place(arena, talker));
    EXPECT_TRUE(has_a_place(arena, host));
}

TEST(IdlePlayers, DoNotGetThatWayInAPauseOrDuringTheResults) {
    Arena arena{{.variables = {{"sv_idle_time", "5"}}}};
    const Guest& ann = arena.join("Ann");
    ASSERT_TRUE(arena.server.pausing().pause());
    arena.run_for(20s);
    ASSERT_TRUE(arena.server.pausing().unpause());
    arena.server.match().edit_state().world.round.over = true;
    arena.run_for(17s);
    EXPECT_TRUE(has_a_place(arena, ann));
    arena.run_for(5s);
    EXPECT_FALSE(has_a_place(arena, ann));
}

TEST(IdlePlayers, DoNotCountInAVote) {
    Arena arena{{.variables = {{"sv_idle_time", "5"}}}};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    for (int idle = 0; idle < 3; ++idle) arena.join("Away");
    ann.roam(false);
    bob.roam(false);
    arena.run_for(7s);
    ann.client.send({protocol::Vote{protocol::Vote::Kind::mode, "tdm"}});
    arena.run_for(1s);
    EXPECT_EQ(bob.client.lobby().vote.needed, 2);
    bob.client.send({protocol::Vote{protocol::Vote::Kind::yes}});
    arena.run_for(1s);
    EXPECT_EQ(ann.match_name(), "yard tdm");
}

TEST(IdlePlayers, AreNotVotedOutByOnePlayerAlone) {
    Arena arena{{.variables = {{"sv_idle_time", "5"}}}};
    const Guest& away = arena.join("Away");
    arena.run_for(7s);
    arena.join("Ann").client.send({protocol::Vote{protocol::Vote::Kind::kick, "Away"}});
    arena.run_for(40s);
    EXPECT_EQ(arena.log.count("(player 0) failed"), 1);
    EXPECT_TRUE(away.playing());
}

TEST(IdlePlayers, GetTheirFullTimeAfterAMoveAndCannotWalkIntoLockedTeams) {
    Arena arena{{.variables = {{"sv_idle_time", "5"}, {"sv_mode", "tdm"}}}};
    Guest& ann = arena.join("Ann");
    arena.run_for(7s);
    ASSERT_TRUE(moderate(arena.server, {"move", "Ann", "red"}));
    arena.run_for(3s);
    EXPECT_TRUE(has_a_place(arena, ann));
    arena.run_for(4s);
    arena.set("sv_lock_teams", "1");
    ann.roam(false);
    arena.run_for(2s);
    EXPECT_FALSE(has_a_place(arena, ann));
}

TEST(IdlePlayers, AreKickedOnlyWhileTheServerIsFullTheLongestAwayFirstAndNeverAModerator) {
    Arena arena{{.variables = {{"sv_idle_kick", "5"}, {"sv_max_players", "4"}}}};
    std::vector<server::Action> actions;
    arena.on_event = gather(actions);
    const Guest& mo = arena.join("Mo");
    ASSERT_TRUE(moderate(arena.server, {"role", "Mo", "moderator"}));
    const Guest& first = arena.join("First");
    arena.run_for(2s);
    const Guest& second = arena.join("Second");
    arena.run_for(20s);
    EXPECT_EQ(arena.server.sessions().size(), 3);

    arena.join("Newcomer").roam(false);
    arena.run_for(10s);
    EXPECT_EQ(first.ending(), "You were kicked: you were idle, and the server is full.");
    EXPECT_TRUE(second.playing() && mo.playing());
    ASSERT_EQ(actions.size(), 1);
    EXPECT_EQ(std::tie(actions[0].issuer.name, actions[0].name), std::tuple("server", "First"));
}

}  // namespace
}  // namespace shrapnel::test
