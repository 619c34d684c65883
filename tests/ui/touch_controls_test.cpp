#include "ui/touch_controls.hpp"

#include <gtest/gtest.h>

#include "ui/controls.hpp"
#include "ui/world/camera.hpp"
#include "ui/world/minimap.hpp"

namespace shrapnel::ui {
namespace {

class Touch : public testing::Test {
protected:
    using Part = TouchControls::Part;

    Touch() { poll(); }

    // The system also reports the first finger as the mouse.
    game::Controls poll() {
        input = {.touch = true, .fingers = fingers};
        input.held.set(Key::mouse_left, !fingers.empty());
        input.pressed.set(Key::mouse_left, !fingers.empty() && fingers.front().began);
        touch.apply(input, surface, settings);
        std::erase_if(fingers, [](const Finger& finger) { return finger.lifted; });
        for (Finger& finger : fingers) finger.began = false;
        return mapper.map(input, false, {}, {}).value_or(Intent{}).controls;
    }

    void put_down(Vec2f start, Vec2f drag = {}) {
        fingers.push_back({.id = ++last_id, .start = start, .position = start + drag});
    }
    Vec2f centre_of(Part part) const {
        return std::ranges::find(touch.shapes(), part, &TouchControls::Shape::part)->centre;
    }

    Settings settings;
    TouchControls touch;
    TouchControls::Surface surface{.size = {844, 390}, .active = true};
    ControlMapper mapper{settings};
    std::vector<Finger> fingers;
    std::int64_t last_id = 0;
    InputState input;
};

TEST_F(Touch, TheLeftThumbMovesWhileTheRightAimsAndThenFires) {
    put_down({200, 200}, {-40, 0});
    put_down({600, 200}, {0, 15});
    EXPECT_EQ(poll(), (game::Controls{.move_x = -1, .aim = Angle{Angle::turn / 4}}));
    fingers.back().position.y += 300;
    EXPECT_TRUE(poll().fire);
    for (Finger& finger : fingers) finger.lifted = true;
    EXPECT_EQ(poll(), (game::Controls{.aim = Angle{Angle::turn / 4}}));
}

TEST_F(Touch, ATapWithinOneFrameCountsOnceAndFiresNothing) {
    put_down(centre_of(Part::roll));
    fingers.back().lifted = true;
    const game::Controls controls = poll();
    EXPECT_TRUE(controls.presses.roll);
    EXPECT_FALSE(controls.fire);
    EXPECT_FALSE(poll().presses.roll);
}

TEST_F(Touch, ASecondFingerOnTheSameHalfDoesNotTakeTheStick) {
    put_down({200, 200}, {-40, 0});
    put_down({300, 200}, {40, 0});
    EXPECT_EQ(poll().move_x, -1);
}

TEST_F(Touch, WithNoWeaponsAnyTouchOnTheRightKicks) {
    surface.has_weapons = false;
    put_down({600, 200});
    EXPECT_TRUE(poll().fire);
}

TEST_F(Touch, TheMenuOpensWhenTheFingerLifts) {
    put_down(centre_of(Part::menu));
    poll();
    EXPECT_FALSE(input.pressed.has(Key::escape));
    fingers.back().lifted = true;
    poll();
    EXPECT_TRUE(input.pressed.has(Key::escape));
}

TEST_F(Touch, AnyFingerCanTapTheHud) {
    surface.is_hud_target = [](Vec2f place) { return place.y > 300; };
    put_down({200, 200}, {-40, 0});
    poll();
    put_down({500, 320});
    poll();
    EXPECT_TRUE(input.pressed.has(Key::mouse_left));
    EXPECT_EQ(input.cursor_at_click, (Vec2f{500, 320}));
}

TEST_F(Touch, AFingerThatWasDownInAMenuSteersNothing) {
    surface.active = false;
    put_down({200, 200}, {-40, 0});
    poll();
    EXPECT_TRUE(touch.shapes().empty());
    surface.active = true;
    EXPECT_EQ(poll().move_x, 0);
}

TEST_F(Touch, TheTopRowLiesBetweenTheClockAndTheMinimap) {
    for (const Point size : {Point{667, 375}, Point{844, 390}, Point{1024, 768}, Point{1366, 1024}}) {
        surface.size = size;
        poll();
        const float minimap = minimap_size.x * Viewport::fit(size).scale().x;
        for (const TouchControls::Shape& shape : touch.shapes()) {
            if (shape.part != Part::menu && shape.part != Part::chat && shape.part != Part::scores) continue;
            EXPECT_GT(shape.centre.x - shape.radius, Vec2f::of(size).x / 2);
            EXPECT_LT(shape.centre.x + shape.radius, Vec2f::of(size).x - minimap);
        }
    }
}

}  // namespace
}  // namespace shrapnel::ui
