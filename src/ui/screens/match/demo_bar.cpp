#include "ui/screens/match/demo_bar.hpp"

#include <cmath>

#include "ui/screens/match/hud.hpp"
#include "ui/screens/menus/forms.hpp"

namespace shrapnel::ui {
namespace {

std::string help_line(const Widgets& widgets) {
    const client::Scene* scene = widgets.model.scene;
    const auto followed =
        scene && scene->following ? widgets.model.demo->lobby().tag(*scene->following) : std::nullopt;
    const std::string view = followed ? fmt::format("Watching {}  •  ", followed->name) : "";
    const auto key = [&](Action action) { return key_for(widgets, action); };
    return fmt::format("{}{} next player  •  Move for a free camera  •  {} pause  •  {} {} skip  •  {} speed",
                       view, key(Action::fire), key(Action::roll), key(Action::swap), key(Action::use),
                       widgets.model.input.gamepad ? "D-pad" : "1 2 3");
}

}  // namespace

void draw_demo_bar(Widgets& widgets, const client::demo::Playback& demo) {
    const Panel panel = widgets.panel("demo", {{0.5F, 1}, {0, -6}}, {900, 0}, PanelStyle::on_top);
    if (widgets.button(demo.paused() ? "Play###pause" : "Pause###pause", 76)) widgets.run({"demo_pause"});

    ImGui::SameLine();
    ImGui::SetNextItemWidth(-widgets.px(194));
    const auto length = static_cast<float>(seconds_in(demo.length()));
    auto seconds = static_cast<float>(seconds_in(demo.position()));
    const std::string times =
        fmt::format("{} / {}{}", clock_text(std::lround(seconds)), clock_text(std::lround(length)),
                    demo.cut_short() ? " (cut short)" : "");
    if (ImGui::SliderFloat("##time", &seconds, 0, length, times.c_str(),
                           ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput))
        widgets.run({"demo_seek", fmt::format("{:.3f}", seconds)});

    ImGui::SameLine();
    ImGui::SetNextItemWidth(widgets.px(100));
    if (const auto speed = widgets.combo("##speed", fmt::format("{}%", static_cast<int>(100 * demo.speed())),
                                         {"12%", "25%", "50%", "100%", "200%", "400%", "800%"})) {
        widgets.run({"demo_speed", speed->substr(0, speed->size() - 1)});
    }
    ImGui::SameLine();
    if (widgets.button("Close", -1)) widgets.run({"stop"});
    widgets.centred(help_line(widgets), colors::dim, Font::small);
}

}  // namespace shrapnel::ui
