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

TEST(InputQueue, HoldsASecondOfUsercmdsInWhateverOrderTheyCome) {
    InputQueue queue;
    for (int step = 0; step < 200; ++step) {
        const int tick = 1 + step * 37 % 100;
        queue.add({}, {}, input(Tick{tick}, {.aim = Angle::of(tick)}));
    }
    for (int tick = 1; tick <= 63; ++tick)
        EXPECT_EQ(queue.take({}, Tick{tick}).controls.aim, Angle::of(tick));
    EXPECT_EQ(queue.take({}, Tick{64}).controls.aim, Angle{63});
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
