// Turns controls, which arrive at the display's rate, into one set for each tick.
#pragma once

#include <optional>
#include <utility>

#include "game/usercmd.hpp"

namespace shrapnel::client {

// A tap between two ticks is not lost, and a click keeps the aim that it was made with.
class InputLatch {
public:
    void set(const game::Controls& controls) {
        if (controls.fire && !held_.fire && !click_) click_ = controls.aim;
        if (controls.move_x != 0 && controls.move_x != held_.move_x) tap_x_ = controls.move_x;
        if (controls.move_y != 0 && controls.move_y != held_.move_y) tap_y_ = controls.move_y;
        const game::Presses waiting = held_.presses;
        held_ = controls;
        held_.presses = waiting | controls.presses;
    }

    // Lets go of every control, and forgets the taps that have not been taken yet.
    void release() {
        held_ = held_.released();
        take();
    }

    // Returns the next tick's controls. Each tap and press is returned only once.
    game::Controls take() {
        game::Controls controls = held_;
        if (controls.move_x == 0) controls.move_x = tap_x_;
        if (controls.move_y == 0) controls.move_y = tap_y_;
        tap_x_ = tap_y_ = 0;
        held_.presses = {};
        if (click_) {
            controls.fire = true;
            controls.aim = *click_;
            click_.reset();
        }
        return controls;
    }

    Angle aim() const { return held_.aim; }

private:
    game::Controls held_;
    std::optional<Angle> click_;
    std::int8_t tap_x_ = 0;
    std::int8_t tap_y_ = 0;
};

}  // namespace shrapnel::client
