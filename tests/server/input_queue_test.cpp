#include "server/connections/input_queue.hpp"

#include <gtest/gtest.h>

namespace shrapnel::server {
namespace {

protocol::Input input(Tick tick, const game::Controls& controls) {
    return {0, {}, wrap(tick), {protocol::diff({}, {controls, {}}, tick)}};
}

TEST(InputQueue, RepeatsAMissingUsercmdAndThenLetsGo) {
    InputQueue queue;
    queue.add({}, {}, input(Tick{1}, {1, 0, Angle{5}, true}));
    for (Tick tick{1}; tick <= Tick{9}; ++tick) EXPECT_EQ(queue.take({}, tick).controls.move_x, 1);
    EXPECT_EQ(queue.take({}, Tick{10}).controls, game::Controls{.aim = Angle{5}});
}

TEST(InputQueue, TheFirstUsercmdForATickStands) {
    InputQueue queue;
    queue.add({}, {}, input(Tick{1}, {.move_x = 1}));
    queue.add({}, {}, input(Tick{1}, {.move_x = -1}));
    EXPECT_EQ(queue.take({}, Tick{1}).controls.move_x, 1);
}

TEST(InputQueue, ALateClickStillFiresOnce) {
    InputQueue queue;
    queue.take({}, Tick{1});
    queue.add({}, {Tick{1}}, input(Tick{1}, {.aim = Angle{7}, .fire = true}));
    queue.add({}, {Tick{1}}, input(Tick{2}, {}));
    EXPECT_EQ(queue.take({}, Tick{2}).controls, (game::Controls{.aim = Angle{7}, .fire = true}));
    queue.add({}, {Tick{2}}, input(Tick{1}, {.aim = Angle{7}, .fire = true}));
    EXPECT_FALSE(queue.take({}, Tick{3}).controls.fire);
}

}  // namespace
}  // namespace shrapnel::server
