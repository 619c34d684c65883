// A campaign run and a carried flag outlive their host.
#include <gtest/gtest.h>

#include "game/ai/flag_tactics.hpp"
#include "support/campaign_play.hpp"
#include "support/party.hpp"

namespace shrapnel::test {
namespace {

Friend& crash_the_host(Party& party) {
    party.run_for(2s);
    party.ann().frozen = true;
    EXPECT_TRUE(party.run_until([&] { return party.host() != nullptr; }));
    EXPECT_TRUE(party.settle());
    party.run_for(4s);
    return party.host() ? *party.host() : party.ann();
}

TEST(NewHost, GoesOnWithTheRunAndMakesItsNextLevel) {
    Party party{{.variables = {{"sv_mode", "campaign"}, {"sv_run_seed", "77"}, {"sv_difficulty", "easy"}}}};
    ASSERT_TRUE(party.gather(3));
    grant(party.ann().server->match(), party.friends[2].id(), game::Perk::twin);
    Friend& host = crash_the_host(party);
    skip_to_the_exit(host.server->match());
    party.run_for(1s);
    for (Friend* each : party.running()) each->client.controls().set({.presses = {.choice = 1}});
    ASSERT_TRUE(party.run_until([&] { return run_of(host.match()).level == 1; }));
    party.run_for(3s);
    EXPECT_EQ(host.match().level()->name, "scrapyard 77-2");
    EXPECT_EQ(run_of(host.match()).difficulty, game::Skill::easy);
    EXPECT_EQ(host.match().world().find<game::Perks>(party.friends[2].id())->level(game::Perk::twin), 2);
}

TEST(NewHost, LeavesAFlagWithItsCarrier) {
    Party party{{.variables = {{"sv_mode", "ctf"}}}};
    ASSERT_TRUE(party.gather(3));
    const game::ActorId carrier = party.friends[2].id();
    game::World& world = party.ann().server->match().edit_state().world;
    const bool is_red = world.find<game::Actor>(carrier)->team == game::Team::red;
    world.entities.get<game::Body>(world.entity_of(carrier)).position = Vec2::pixels(
        flag_stand(*party.ann().match().level()->map, is_red ? game::Team::blue : game::Team::red));
    const Friend& host = crash_the_host(party);
    const game::Flag flag =
        host.client.lobby().progress.flag_game.value_or(game::FlagGame{}).flags[is_red ? 1 : 0];
    EXPECT_EQ(flag.state, game::Flag::State::carried);
    EXPECT_EQ(flag.carrier, carrier);
}

}  // namespace
}  // namespace shrapnel::test
