// Whatever happens to the lines between players, at most one program believes that it holds the match.
#include <gmock/gmock.h>

#include "support/party.hpp"
#include "support/seeds.hpp"

namespace shrapnel::test {
namespace {

using testing::HasSubstr;

constexpr int five = 5;

std::size_t index_in(const Party& party, const Friend& who) {
    return static_cast<std::size_t>(std::ranges::find(party.friends, who.name, &Friend::name) -
                                    party.friends.begin());
}

// Bit `from * five + to` cuts that direction.
void cut(Party& party, std::uint32_t lines) {
    party.connected = [&party, lines](const Friend& from, const Friend& to) {
        return (lines >> (index_in(party, from) * five + index_in(party, to)) & 1) == 0;
    };
}

// Each bit of `pairs` stands for both directions between two of the five.
std::uint32_t both_ways(std::uint32_t pairs) {
    std::uint32_t lines = 0;
    for (int one = 0; one < five; ++one) {
        for (int other = one + 1; other < five; ++other, pairs >>= 1) {
            if ((pairs & 1) != 0) lines |= 1U << (one * five + other) | 1U << (other * five + one);
        }
    }
    return lines;
}

void isolate(Party& party, const std::set<std::string>& group) {
    party.connected = [group](const Friend& from, const Friend& to) {
        return group.contains(from.name) == group.contains(to.name);
    };
}

void heal(Party& party) {
    cut(party, 0);
}

class Partition : public testing::Test {
protected:
    // It is checked every 5 ms.
    void watch(Party& party) {
        party.after_step = [this, &party] {
            most_hosts = std::max(most_hosts, std::ranges::count_if(party.running(), &Friend::runs_match));
        };
        party.on_takeover = [this](Friend&) { ++takeovers; };
    }

    void cut_and_heal(std::uint64_t seed, std::uint32_t lines) {
        SCOPED_TRACE(fmt::format("seed {}, cut {:025b}", seed, lines));
        Party party{{.seed = seed, .variables = {{"sv_map", "pit"}}}};
        ASSERT_TRUE(party.gather(five));
        watch(party);
        cut(party, lines);
        party.run_for(8s);
        heal(party);
        ASSERT_TRUE(party.settle());
        EXPECT_EQ(most_hosts, 1);
        for (const Friend& each : party.friends) EXPECT_EQ(each.ending(), "(still connected)") << each.name;
        EXPECT_EQ(party.host()->server->sessions().size(), five);
    }

    std::ptrdiff_t most_hosts = 0;
    int takeovers = 0;
};

TEST_F(Partition, OfEveryShapeAmongFiveLeavesOneHostAndHealsIntoOneMatch) {
    for (std::uint32_t pairs = 0; pairs < 1024 && !HasFailure(); pairs += plays_every_seed ? 1 : 41)
        cut_and_heal(pairs + 1, both_ways(pairs));
    EXPECT_GT(takeovers, 0);
    fmt::print("{} of them ended in a takeover\n", takeovers);
}

TEST_F(Partition, ThatCutsOnlyOneDirectionDoesTheSame) {
    for (int seed = 1; seed <= seed_count(200) && !HasFailure(); ++seed)
        cut_and_heal(seed, Rng{static_cast<std::uint64_t>(seed)}.between(0, (1 << 25) - 1));
    EXPECT_TRUE(takeovers > 0 || !plays_every_seed);
}

TEST_F(Partition, ThatKeepsChangingNeverMakesTwoHosts) {
    for (std::uint64_t seed = 1; seed <= seed_count(100) && !HasFailure(); ++seed) {
        Party party{{.seed = seed, .variables = {{"sv_map", "pit"}}}};
        ASSERT_TRUE(party.gather(five));
        watch(party);
        Rng rng{seed};
        for (int change = 0; change < 12; ++change) {
            cut(party, change % 2 == 0 ? both_ways(rng.between(0, 1023) | rng.between(0, 15)) : 0);
            party.run_for(change % 2 == 0 ? rng.between(1500, 3600) * 1ms : rng.between(20, 2500) * 1ms);
        }
        EXPECT_EQ(most_hosts, 1) << seed;
    }
    EXPECT_TRUE(takeovers > 0 || !plays_every_seed);
}

TEST_F(Partition, OfOneGuestNeverMovesOrStopsTheMatchEvenIfThatIsTheSuccessor) {
    for (const bool of_successor : {false, true}) {
        Party party;
        ASSERT_TRUE(party.gather(4));
        watch(party);
        const bool is_bob = (party.successor()->name == "Bob") == of_successor;
        Friend& unlucky = of_successor ? *party.successor() : party.friends[is_bob ? 1 : 2];
        isolate(party, {unlucky.name});
        EXPECT_FALSE(party.run_until(
            [&] { return !party.ann().runs_match() || unlucky.client.migration(unlucky.now()).tied; }, 10s));
        EXPECT_NE(party.successor(), &unlucky);
        EXPECT_NE(party.successor(), nullptr);
        heal(party);
        ASSERT_TRUE(party.settle());
        EXPECT_EQ(party.running().size(), 4);
    }
    EXPECT_EQ(takeovers, 0);
}

TEST_F(Partition, OfTheHostThatIsShortHealsWithNoChangeOfHost) {
    for (const game::ModeId mode : game::all_modes) {
        Party party{{.variables = {{"sv_mode", row_of(mode).name}}}};
        ASSERT_TRUE(party.gather(4));
        watch(party);
        isolate(party, {"Ann"});
        party.run_for(2500ms);
        EXPECT_EQ(party.ann().client.lobby().pause.cause, client::PauseCause::lost_contact);
        heal(party);
        party.run_for(1s);
        const client::Client& bob = party.friends[1].client;
        const std::uint64_t snapshots = bob.stats().snapshots;
        party.run_for(2s);
        EXPECT_EQ(party.host(), &party.ann());
        EXPECT_GE(bob.stats().snapshots - snapshots, 30) << row_of(mode).name;
        EXPECT_EQ(bob.lobby().pause.cause, client::PauseCause::none);
        EXPECT_EQ(bob.stats().desyncs, 0);
    }
    EXPECT_EQ(takeovers, 0);
}

TEST_F(Partition, OfTwoPlayersAsksTheGuestForAsLongAsItTakes) {
    Party party;
    ASSERT_TRUE(party.gather(2));
    Friend& bob = party.friends[1];
    EXPECT_THAT(error_of(bob.server->migration().take_over()), HasSubstr("not lost"));
    isolate(party, {"Ann"});
    party.run_for(60s);
    EXPECT_TRUE(party.ann().runs_match());
    EXPECT_FALSE(bob.hosts());
    EXPECT_TRUE(bob.client.migration(bob.now()).tied) << bob.ending();

    ASSERT_TRUE(bob.server->migration().take_over());
    EXPECT_TRUE(party.run_until([&] { return bob.plays_with(bob); }, 1s));
    heal(party);
    ASSERT_TRUE(party.settle());
    EXPECT_EQ(party.host(), &bob);
    EXPECT_EQ(party.running().size(), 2);
}

TEST_F(Partition, OfTwoPlayersThatHealsTakesTheQuestionBack) {
    Party party;
    ASSERT_TRUE(party.gather(2));
    Friend& bob = party.friends[1];
    isolate(party, {"Ann"});
    ASSERT_TRUE(party.run_until([&] { return bob.client.migration(bob.now()).tied; }, 5s));
    heal(party);
    party.run_for(1s);
    EXPECT_FALSE(bob.client.migration(bob.now()).tied);
    ASSERT_TRUE(party.settle());
    EXPECT_EQ(party.host(), &party.ann());
}

TEST_F(Partition, ThatLeavesTheHostInAMinorityStopsItUntilItsPlayerSaysOtherwise) {
    Party party;
    ASSERT_TRUE(party.gather(five));
    server::Migration& ann = party.ann().server->migration();
    EXPECT_THAT(error_of(ann.play_on()), HasSubstr("not waiting"));
    for (Friend& each : party.friends) each.frozen = &each != &party.ann();
    party.run_for(3s);
    const Tick stopped = party.ann().match().world().tick;
    party.run_for(40s);
    EXPECT_EQ(party.ann().match().world().tick, stopped);
    ASSERT_TRUE(ann.play_on());
    party.run_for(1s);
    EXPECT_GT(party.ann().match().world().tick, stopped + 50);
}

}  // namespace
}  // namespace shrapnel::test
