#include "ui/controls.hpp"

#include <gtest/gtest.h>

#include "ui/fakes.hpp"
#include "ui/rebinding.hpp"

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

TEST_F(ControlsTest, AStepOfTheWheelIsOnePressOrOneShot) {
    ASSERT_TRUE(settings.keys[static_cast<std::size_t>(Action::swap)].set("wheeldown"));
    ASSERT_TRUE(settings.keys[static_cast<std::size_t>(Action::fire)].set("wheelup"));
    input.state.pressed.set(Key::wheel_down);
    input.state.pressed.set(Key::wheel_up);
    const game::Controls controls = poll().value();
    EXPECT_TRUE(controls.presses.swap && controls.fire);
    EXPECT_FALSE(poll().value().fire);
}

TEST_F(ControlsTest, ASpareGamepadButtonRollsUntilItIsBoundToSomethingElse) {
    input.press(Key::pad_a);
    EXPECT_TRUE(poll().value().presses.roll);
    KeyVariable& fire = settings.buttons[0];
    EXPECT_FALSE(fire.set("space"));
    ASSERT_TRUE(fire.set("pad_a"));
    input.press(Key::pad_a);
    const game::Controls controls = poll().value();
    EXPECT_TRUE(controls.fire);
    EXPECT_FALSE(controls.presses.roll);
}

TEST_F(ControlsTest, ABindingThatCouldNotWorkIsRefusedWithTheReason) {
    const auto refusal = [&](Action action, Key key) {
        const auto rebinding = rebind(settings, action, key, key_name);
        return rebinding ? "bound" : rebinding.error();
    };
    EXPECT_EQ(refusal(Action::fire, Key::f1), "f1 cannot be bound, because it opens the console.");
    EXPECT_EQ(refusal(Action::fire, Key::pad_up), "pad_up cannot be bound, because it picks an upgrade.");
    EXPECT_EQ(refusal(Action::up, Key::pad_a), "A gamepad moves with its left stick.");
    EXPECT_EQ(refusal(Action::up, Key::wheel_up),
              "Move up needs a key that can be held, and the wheel cannot.");
    ASSERT_TRUE(settings.keys[static_cast<std::size_t>(Action::swap)].set("wheelup"));
    EXPECT_EQ(refusal(Action::swap, Key::w), "w is in use for Move up. Give that another key first.");
    EXPECT_EQ(refusal(Action::swap, Key::e), "bound");
}

TEST_F(ControlsTest, AClickThatEndsWithinOnePollFiresWhereItWasMade) {
    input.state.cursor = {0, 360};
    input.press(Key::mouse_left);
    input.release(Key::mouse_left);
    input.state.cursor = {1000, 360};
    EXPECT_EQ(poll(), (game::Controls{.aim = Angle{Angle::turn / 2}, .fire = true}));
    EXPECT_EQ(poll(), game::Controls{});
}

TEST_F(ControlsTest, AKeyThatIsPressedJustAfterTheChatHasClosedMoves) {
    EXPECT_FALSE(poll(true));
    for (const Key key : {Key::s, Key::right, Key::mouse_left}) input.press(key);
    for (int frame = 0; frame < 2; ++frame) {
        const game::Controls controls = poll().value();
        EXPECT_EQ(controls.move_x, 1);
        EXPECT_EQ(controls.move_y, 1);
        EXPECT_FALSE(controls.fire);
    }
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
