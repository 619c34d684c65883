#include "ui/screens/menus/options.hpp"

#include <algorithm>

namespace shrapnel::ui {
namespace {

void draw_general_options(Widgets& widgets) {
    widgets.text("SOUND AND PICTURE", colors::dim, Font::small);
    widgets.label("Volume");
    widgets.slider_setting("snd_volume", 0, 100, "%d%%", "off");
    widgets.label("Shake");
    widgets.slider_setting("cl_shake", 0, 150, "%d%%", "off");
    // This is not a slider, because a slider would change size while it is being dragged.
    widgets.label("UI scale");
    if (const auto size = widgets.combo("##scale", widgets.value("ui_scale") + "%",
                                        {"60%", "80%", "100%", "125%", "150%"})) {
        widgets.run({"set", "ui_scale", size->substr(0, size->size() - 1)});
    }
    widgets.label("Ball delay");
    widgets.slider_setting("cl_input_delay", 0, 4, "%d ticks", "none");
    constexpr std::array<std::pair<const char*, const char*>, 7> switches{
        {{"Fullscreen", "vid_fullscreen"},
         {"Vsync", "vid_vsync"},
         {"Crosshair", "cl_crosshair"},
         {"Aim line", "cl_aim_line"},
         {"Minimap", "cl_minimap"},
         {"Net graph", "cl_net_graph"},
         {"Server graph", "cl_perf_graph"}}};
    for (std::size_t index = 0; index < switches.size(); ++index) {
        if (index % 2 == 1) ImGui::SameLine(widgets.px(170));
        widgets.check_setting(switches[index].first, switches[index].second);
    }
    ImGui::Spacing();
    widgets.text("GAMEPAD", colors::dim, Font::small);
    widgets.paragraph(
        "The left stick moves and the right one aims. RT fires, LT or A rolls, Y swaps, X takes a weapon, "
        "the d-pad picks an upgrade, Back shows scores, Start opens the menu.",
        colors::dim);
}

}  // namespace

void Options::back() {
    if (!binding_) open_ = false;
    binding_.reset();
}

void Options::draw(Widgets& widgets) {
    const Panel panel = widgets.panel("options", {{0.5F, 0.5F}}, {760, 540}, PanelStyle::on_top);
    widgets.heading("OPTIONS");
    const float height = -ImGui::GetFrameHeightWithSpacing() - widgets.px(6);
    Widgets::begin_area("looks", {widgets.px(340), height});
    draw_general_options(widgets);
    ImGui::EndChild();
    ImGui::SameLine(0, widgets.px(32));
    Widgets::begin_area("keys", {0, height});
    draw_keys(widgets);
    ImGui::EndChild();
    if (widgets.main_button("Done") && !binding_) open_ = false;
}

void Options::draw_keys(Widgets& widgets) {
    const auto& keys = widgets.model.settings.keys;
    if (const auto action = binding_) bind(widgets, *action);
    widgets.text("KEYS", colors::dim, Font::small);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, widgets.px({8, 3}));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, widgets.px({10, 4}));
    for (std::size_t action = 0; action < keys.size(); ++action) {
        ImGui::AlignTextToFramePadding();
        widgets.text(keys[action].about().help, colors::dim);
        ImGui::SameLine(widgets.px(150));
        const std::string label = binding_ == action ? "Press a key" : widgets.model.key_label(*keys[action]);
        widgets.measure(label, Font::regular);
        if (widgets.button(fmt::format("{} ###key{}", label, action).c_str(), -1) && !swallow_click_)
            binding_ = action;
    }
    ImGui::PopStyleVar(2);
    // The click that was bound must not also press the button that it fell on.
    swallow_click_ = swallow_click_ && (widgets.model.input.held.has(Key::mouse_left) ||
                                        ImGui::IsMouseDown(ImGuiMouseButton_Left));
}

// Binds the key that was just pressed, if any. Another action that had that key gets this action's old key,
// so that no key is bound twice and no action is left unbound.
void Options::bind(Widgets& widgets, std::size_t action) {
    const auto& keys = widgets.model.settings.keys;
    constexpr std::array reserved{Key::escape, Key::f1, Key::f3, Key::f5, Key::f6, Key::grave};
    for (int number = static_cast<int>(Key::a); number <= static_cast<int>(Key::mouse_5); ++number) {
        const auto key = static_cast<Key>(number);
        if (!widgets.model.input.pressed.has(key) || std::ranges::count(reserved, key) > 0) continue;
        for (const KeyVariable& other : keys) {
            if (*other == key) widgets.run({"set", std::string{other.about().name}, keys[action].text()});
        }
        widgets.run({"set", std::string{keys[action].about().name}, key_name(key)});
        swallow_click_ = key == Key::mouse_left;
        binding_.reset();
        return;
    }
}

}  // namespace shrapnel::ui
