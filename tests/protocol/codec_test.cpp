#include "protocol/input.hpp"
#include "protocol/messages.hpp"
#include "protocol/rollback.hpp"
#include "protocol/snapshot.hpp"
#include "support/round_trip.hpp"

namespace shrapnel::protocol {
namespace {

template <typename Message>
class ProtocolCodec : public testing::Test {};
using Messages =
    testing::Types<ClientMessage, ServerMessage, MatchInfo, Input, Snapshot, RollbackInput, ConfirmedInputs>;
TYPED_TEST_SUITE(ProtocolCodec, Messages);

TYPED_TEST(ProtocolCodec, RoundTrips) {
    test::expect_round_trips<TypeParam>();
}

// Both ends are included.
template <typename T = std::int32_t>
T any(int min, int max) {
    return static_cast<T>(*rc::gen::resize(100, rc::gen::inRange(min, max + 1)));
}

game::Usercmd any_usercmd(Tick tick) {
    game::Usercmd usercmd{
        {any<std::int8_t>(-1, 1), any<std::int8_t>(-1, 1), Angle::of(any(0, 4095)), any<bool>(0, 1)}, {}};
    if (any<bool>(0, 1))
        usercmd.controls.presses = {any<bool>(0, 1), any<bool>(0, 1), any<bool>(0, 1),
                                    any<std::uint8_t>(0, 3)};
    if (any(0, 3) > 0) usercmd.view = {tick - any(0, 255), any(1, 4), any(0, 288)};
    return usercmd;
}

ActorState any_state() {
    return {{any(0, game::max_map_pixels), any(0, game::max_map_pixels)},
            any<std::uint8_t>(0, 255),
            {any<std::uint8_t>(0, 31), game::Kind::player, any<game::Team>(0, 3), any<std::uint8_t>(0, 7),
             any<bool>(0, 1), any<bool>(0, 1), 0, any<game::Weapon>(0, 5)}};
}

TEST(Deltas, AnyUsercmdIsRebuiltFromAnyOther) {
    EXPECT_TRUE(rc::check([] {
        const Tick tick{any(300, 100'000)};
        const game::Usercmd before = any_usercmd(tick - 1);
        const game::Usercmd usercmd = any_usercmd(tick);
        const auto delta = net::decode<UsercmdDelta>(net::encode(diff(before, usercmd, tick)));
        RC_ASSERT(patch(before, delta.value(), tick) == usercmd);
    }));
}

TEST(Deltas, AnyActorIsRebuiltFromAnyBaseline) {
    EXPECT_TRUE(rc::check([] {
        const ActorState baseline = any_state();
        const ActorState state = any_state();
        const Snapshot sent{.actors = {diff(any<game::ActorId>(0, 4095), any(0, 16), baseline, state)}};
        RC_ASSERT(patch(baseline, net::decode<Snapshot>(net::encode(sent)).value().actors.at(0)) == state);
    }));
}

TEST(Deltas, UnchangedStateCostsAFewBits) {
    const game::Usercmd before{{1, 0, Angle{9}, true}, game::ViewTime{Tick{90}, 1, 40}};
    EXPECT_EQ(net::bit_size(diff(before, {before.controls, game::ViewTime{Tick{93}, 1, 8}}, Tick{101})), 4);

    Snapshot snapshot{.actors = {diff(game::ActorId{0}, 2, {}, {})}};
    const std::size_t one = net::bit_size(snapshot);
    snapshot.actors.push_back(diff(game::ActorId{1}, 2, {}, {}));
    EXPECT_EQ(net::bit_size(snapshot) - one, 5);
}

}  // namespace
}  // namespace shrapnel::protocol
