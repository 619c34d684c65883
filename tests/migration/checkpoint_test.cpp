// What checkpoints cost, how old they get, and what happens to one that is not as it should be.
#include <gmock/gmock.h>

#include "protocol/delta.hpp"
#include "support/party.hpp"

namespace shrapnel::test {
namespace {

class EightPlayers : public testing::TestWithParam<game::ModeId> {};

INSTANTIATE_TEST_SUITE_P(EveryMode, EightPlayers, testing::ValuesIn(game::all_modes),
                         [](const auto& mode) { return row_of(mode.param).name; });

// The players cannot die against the horde here, so the waves get as large as they can.
TEST_P(EightPlayers, CostTheHostAtMostEightKilobytesASecondAndItsSuccessorStaysWithinASecond) {
    Party party{{.variables = {{"sv_mode", row_of(GetParam()).name}}}};
    ASSERT_TRUE(party.gather(8));
    for (Friend& each : party.friends) each.roams = true;
    server::Server& host = *party.ann().server;
    const server::Migration& successor = party.successor()->server->migration();
    game::World& world = host.match().edit_state().world;
    std::int64_t most_behind = 0;
    std::size_t most_enemies = 0;
    party.after_step = [&] {
        if (const auto held = successor.checkpoint_tick())
            most_behind = std::max(most_behind, world.tick - *held);
        most_enemies = std::max(most_enemies, world.entities.count<game::EnemyAi>());
        if (!is_against_the_horde(GetParam())) return;
        world.entities.each<game::Usercmd, game::Health>(
            [](EntityId, const game::Usercmd&, game::Health& health) { health.shield = 60; });
    };
    const std::uint64_t at_start = host.counters().checkpoint_bytes;
    std::uint64_t busiest = 0;
    constexpr int periods = 24;
    constexpr int period_seconds = 5;
    for (int period = 0; period < periods; ++period) {
        const std::uint64_t before = host.counters().checkpoint_bytes;
        party.run_for(period_seconds * 1s);
        busiest = std::max(busiest, (host.counters().checkpoint_bytes - before) / period_seconds);
    }
    EXPECT_GT(busiest, 0);
    EXPECT_LE(busiest, 8000);
    EXPECT_GT(most_behind, 0);
    EXPECT_LE(duration_of(most_behind), 1s);
    fmt::print("{} bytes a second, and {} in the busiest 5 s; at most {} ms behind, with up to {} enemies\n",
               (host.counters().checkpoint_bytes - at_start) / periods / period_seconds, busiest,
               milliseconds_in(duration_of(most_behind)), most_enemies);
}

TEST(Checkpoint, ThatDoesNotAddUpIsRefusedAndNeverTakenOverFrom) {
    Party party;
    ASSERT_TRUE(party.gather(2));
    const Friend& bob = party.friends[1];
    game::World& world = party.ann().server->match().edit_state().world;
    world.round.frag_limit = 1'000'000;
    party.run_for(1s);
    EXPECT_EQ(bob.log.count("its checkpoint is refused: the frag limit"), 1);
    EXPECT_EQ(party.successor(), nullptr);
    party.ann().frozen = true;
    party.run_for(10s);
    EXPECT_FALSE(bob.hosts());
}

TEST(Scores, AreNotShownBeforeTheSuccessorHasThem) {
    Party party;
    ASSERT_TRUE(party.gather(3));
    const Friend& successor = *party.successor();
    const client::LobbyState& lobby = party.ann().client.lobby();
    party.connected = [&](const Friend&, const Friend& to) { return &to != &successor; };
    party.run_for(200ms);
    game::World& world = party.ann().server->match().edit_state().world;
    world.entities.put(world.entity_of(lobby.own_id), game::Score{5, 0});
    world.round.over = true;
    party.run_for(1s);
    EXPECT_EQ(lobby.find(lobby.own_id)->score.frags, 0);
    EXPECT_EQ(lobby.match.value().phase, protocol::Phase::playing);
    // A successor that stays silent is dismissed, and holds nothing up after that.
    party.run_for(2s);
    EXPECT_EQ(lobby.find(lobby.own_id)->score.frags, 5);
    EXPECT_EQ(lobby.match.value().phase, protocol::Phase::results);
}

TEST(CheckpointStream, PutsPartsTogetherInAnyOrderAndSendsOnlyWhatChanged) {
    Rng rng{1};
    Bytes first(5000);
    std::ranges::generate(first, [&] { return static_cast<std::uint8_t>(rng.next()); });
    Bytes second = first;
    second[2500] ^= 1;
    server::CheckpointSender sender;
    server::CheckpointReceiver receiver;
    const auto carry = [&](const Bytes& checkpoint) {
        EXPECT_TRUE(sender.begin(checkpoint));
        std::vector<server::CheckpointPart> parts;
        while (const auto part = sender.poll(Time{1h}, 1s)) parts.insert(parts.begin(), *part);
        std::optional<Bytes> arrived;
        for (const server::CheckpointPart& part : parts) arrived = receiver.receive(part);
        EXPECT_EQ(arrived, checkpoint);
        EXPECT_TRUE(sender.acknowledge(receiver.ack()));
        return parts;
    };
    EXPECT_EQ(carry(first).size(), 5);
    EXPECT_LT(carry(second).at(0).bytes.size(), 50);
}

TEST(CheckpointStream, RefusesOneThatUnpacksToMoreThanTheLimit) {
    const Bytes bomb = protocol::pack_delta(Bytes(server::Checkpoint::max_bytes + 1), {});
    ASSERT_LT(bomb.size(), server::CheckpointPart::max_bytes);
    server::CheckpointReceiver receiver;
    EXPECT_EQ(receiver.receive({.number = 1, .bytes = bomb}), std::nullopt);
    EXPECT_EQ(receiver.ack().complete, 0);
}

}  // namespace
}  // namespace shrapnel::test
