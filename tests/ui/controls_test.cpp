#include "ui/controls.hpp"

#include <gtest/gtest.h>

#include "ui/fakes.hpp"

namespace shrapnel::ui {
namespace {

class ControlsTest : public testing::Test {
protected:
    ControlsTest() { camera.look_at({1280, 720}, player); }
    std::optional<game::Controls> poll(bool captured = false) {
        const auto intent = mapper.map(input.poll(), captured, camera, player);
        return intent ? std::optional{intent->controls} : std::nullopt;
    }

    Vec2f player{500, 500};
    Camera camera;
    FakeInput input;
    Settings settings;
    ControlMapper mapper{settings};
};

TEST_F(ControlsTest, KeysMoveAndTheCursorAims) {
    input.state.cursor = {640, 700};
    input.press(Key::w);
    input.press(Key::right);
    EXPECT_EQ(poll(), (game::Controls{1, -1, Angle{Angle::turn / 4}}));
    input.press(Key::a);
    EXPECT_EQ(poll().value().move_x, 0);
}

TEST_F(ControlsTest, AKeyCanBeReboundAndAPressCountsOnce) {
    KeyVariable& roll = settings.keys[static_cast<std::size_t>(Action::roll)];
    EXPECT_EQ(roll.set("lshfit").error(), "key_roll must be " + roll.range() + "; did you mean \"lshift\"?");
    ASSERT_TRUE(roll.set("Mouse2"));
    input.press(Key::space);
    EXPECT_FALSE(poll().value().presses.roll);
    input.press(Key::mouse_right);
    EXPECT_TRUE(poll().value().presses.roll);
    EXPECT_FALSE(poll().value().presses.roll);
}

TEST_F(ControlsTest, AClickThatEndsWithinOnePollFiresWhereItWasMade) {
    input.state.cursor = {0, 360};
    input.press(Key::mouse_left);
    input.release(Key::mouse_left);
    input.state.cursor = {1000, 360};
    EXPECT_EQ(poll(), (game::Controls{.aim = Angle{Angle::turn / 2}, .fire = true}));
    EXPECT_EQ(poll(), game::Controls{});
}

TEST_F(ControlsTest, HeldKeysDoNothingWithoutFocusOrWhileChatIsOpen) {
    input.press(Key::d);
    EXPECT_TRUE(poll());
    EXPECT_FALSE(poll(true));
    input.state.focused = false;
    EXPECT_FALSE(poll());
}

TEST_F(ControlsTest, WhatIsTypedOrClickedInAWindowNeitherMovesNorFiresAfterward) {
    input.press(Key::s);
    poll(true);
    input.press(Key::mouse_left);
    for (int frame = 0; frame < 3; ++frame) {
        const game::Controls controls = poll().value();
        EXPECT_EQ(controls, controls.released());
    }
    input.release(Key::mouse_left);
    poll();
    input.press(Key::mouse_left);
    EXPECT_TRUE(poll().value().fire);
}

}  // namespace
}  // namespace shrapnel::ui
