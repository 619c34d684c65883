// The console variables of the window, its sound and its controls.
#pragma once

#include "engine/console/variable.hpp"

namespace shrapnel::ui {

struct Settings {
    using enum VariableFlags;

    BoolVariable crosshair{{"cl_crosshair", "Draws a crosshair in place of the mouse pointer.", saved}, true};
    BoolVariable aim_line{{"cl_aim_line", "Draws a dotted line along your aim.", saved}, true};
    BoolVariable net_graph{
        {"cl_net_graph", "Shows ping, loss, traffic and corrections. F3 switches it.", saved}, false};
    IntVariable volume{{"snd_volume", "Loudness in percent.", saved}, 70, 0, 100};
    BoolVariable fullscreen{{"vid_fullscreen", "Fills the screen.", saved}, false};
    BoolVariable vsync{{"vid_vsync", "Waits for the display between pictures.", saved}, true};

    std::vector<Variable*> variables() {
        return {&crosshair, &aim_line, &net_graph, &volume, &fullscreen, &vsync};
    }
};

}  // namespace shrapnel::ui
