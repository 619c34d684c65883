// Ready-up, locked teams, moving players, and teams that are not balanced.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using game::Team;
using protocol::Phase;

class Tournament : public testing::Test {
protected:
    std::optional<Team> team_of(const Guest& guest) const { return arena.session(guest).player().team; }

    void move_to(const std::string& name, const std::string& place) {
        ASSERT_TRUE(moderate(arena.server, {"move", name, place}));
        arena.run_for(500ms);
    }

    void end_round() {
        arena.server.match().edit_state().world.round.over = true;
        arena.run_for(2s);
    }

    Phase phase_after_ready(Guest& guest) {
        guest.client.set_ready(true);
        arena.run_for(1s);
        return arena.server.match().phase();
    }

    Arena arena{{.map = "",
                 .variables = {{"sv_rotation", "yard tdm, frost sv_frag_limit=5"},
                               {"sv_results_time", "1"},
                               {"sv_ready_up", "2"}}}};
};

TEST_F(Tournament, EachRoundWaitsInTheRoomForEnoughPlayersWhoAreAllReady) {
    Guest& ann = arena.join("Ann");
    EXPECT_EQ(phase_after_ready(ann), Phase::room);
    Guest& bob = arena.join("Bob", {.protocol = 2});
    Guest& cyd = arena.join("Cyd");
    arena.join("Caster").client.set_team({.watch = true});
    EXPECT_EQ(phase_after_ready(bob), Phase::room);
    EXPECT_EQ(phase_after_ready(cyd), Phase::playing);
    EXPECT_TRUE(bob.playing());

    end_round();
    EXPECT_EQ(ann.match_name(), "frost tdm");
    phase_after_ready(ann);
    EXPECT_EQ(phase_after_ready(bob), Phase::room);
    EXPECT_EQ(phase_after_ready(cyd), Phase::playing);
    EXPECT_EQ(ann.match_name(), "frost tdm");
    EXPECT_EQ(arena.world().round.frag_limit, 5);
}

TEST_F(Tournament, ARestartAfterTheRoundWaitsForTheOneThatIsBeingReadied) {
    const Guest& ann = arena.join("Ann");
    arena.server.restarting().schedule(server::Restarting::When::round, "");
    arena.run_for(5s);
    EXPECT_FALSE(ann.client.disconnect_reason());
}

TEST_F(Tournament, StartsAtOnceWhenReadyUpIsSwitchedOff) {
    const Guest& ann = arena.join("Ann");
    arena.set("sv_ready_up", "0");
    arena.run_for(1s);
    EXPECT_TRUE(ann.playing());
}

TEST_F(Tournament, LockedTeamsChangeOnlyByMoveAndOutlastARejoinInALaterRound) {
    arena.set("sv_ready_up", "0");
    arena.set("sv_lock_teams", "1");
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob", {.key = 2});
    EXPECT_EQ(team_of(ann), std::nullopt);
    for (const char* name : {"Ann", "Bob"}) move_to(name, "blue");
    for (const protocol::TeamChoice choice : {protocol::TeamChoice{.team = Team::red}, {.watch = true}}) {
        ann.client.set_team(choice);
        arena.run_for(11s);
        EXPECT_EQ(last_chat(ann), "The teams are locked.");
    }

    bob.client.end(bob.now(), {});
    end_round();
    const Guest& back = arena.join("Bob", {.key = 2});
    arena.run_for(1s);
    for (const Guest* guest : std::initializer_list<const Guest*>{&ann, &back})
        EXPECT_EQ(arena.on_server<game::Actor>(*guest).team, Team::blue);
}

TEST_F(Tournament, WithoutBalancingAllMayChooseOneTeamAndStayThere) {
    arena.set("sv_ready_up", "0");
    arena.set("sv_team_balance", "0");
    for (int guest = 0; guest < 3; ++guest) arena.join("Red").client.set_team({.team = Team::red});
    arena.run_for(1s);
    end_round();
    for (const Guest& guest : arena.guests) EXPECT_EQ(team_of(guest), Team::red);
    arena.set("sv_team_balance", "1");
    end_round();
    EXPECT_EQ(
        std::ranges::count(arena.guests, Team::blue, [&](const Guest& guest) { return team_of(guest); }), 1);
}

TEST_F(Tournament, BalancingAnswersAMoveByMovingSomebodyElse) {
    for (const char* name : {"Ann", "Bob", "Cyd", "Dee"}) arena.join(name);
    const Guest& dee = arena.guests.back();
    ASSERT_EQ(team_of(dee), Team::blue);
    move_to("Dee", "red");
    EXPECT_EQ(team_of(dee), Team::red);
    EXPECT_EQ(std::ranges::count(arena.guests, Team::red, [&](const Guest& guest) { return team_of(guest); }),
              2);
}

TEST(Moving, NeverGivesASideInBallMorePlayersThanSeats) {
    Arena arena{{.map = "pitch", .variables = {{"sv_mode", "ball"}, {"sv_lock_teams", "1"}}}};
    const int seats = arena.server.match().mode().capacity() / 2;
    for (int guest = 0; guest <= seats; ++guest) {
        const std::string id = std::to_string(game::index_of(arena.join("Red").id()));
        EXPECT_EQ(moderate(arena.server, {"move", id, "red"}).has_value(), guest < seats);
    }
    arena.run_for(1s);
    const auto seated = [&](const Guest& guest) {
        return arena.server.match().state().rollback.is_seated(guest.id());
    };
    EXPECT_EQ(std::ranges::count_if(arena.guests, seated), seats);
}

}  // namespace
}  // namespace shrapnel::test
