#include "ui/front/menus/options.hpp"

#include <algorithm>

namespace shrapnel::ui {
namespace {

void draw_looks(Kit& kit) {
    kit.text("SOUND AND PICTURE", ink::dim, Font::small);
    kit.label("Volume");
    kit.slider_setting("snd_volume", 0, 100, "%d%%", "off");
    kit.label("Shake");
    kit.slider_setting("cl_shake", 0, 150, "%d%%", "off");
    // Not a slider: it would change size under the hand that drags it.
    kit.label("UI scale");
    if (const auto size =
            kit.combo("##scale", kit.value("ui_scale") + "%", {"60%", "80%", "100%", "125%", "150%"})) {
        kit.run({"set", "ui_scale", size->substr(0, size->size() - 1)});
    }
    kit.label("Ball delay");
    kit.slider_setting("cl_input_delay", 0, 4, "%d ticks", "none");
    constexpr std::array<std::pair<const char*, const char*>, 7> switches{
        {{"Fullscreen", "vid_fullscreen"},
         {"Vsync", "vid_vsync"},
         {"Crosshair", "cl_crosshair"},
         {"Aim line", "cl_aim_line"},
         {"Minimap", "cl_minimap"},
         {"Net graph", "cl_net_graph"},
         {"Server graph", "cl_perf_graph"}}};
    for (std::size_t index = 0; index < switches.size(); ++index) {
        if (index % 2 == 1) ImGui::SameLine(kit.px(170));
        kit.check_setting(switches[index].first, switches[index].second);
    }
    ImGui::Spacing();
    kit.text("GAMEPAD", ink::dim, Font::small);
    kit.paragraph(
        "The left stick moves and the right one aims. RT fires, LT or A rolls, Y swaps, X takes a weapon, "
        "the d-pad picks an upgrade, Back shows scores, Start opens the menu.",
        ink::dim);
}

}  // namespace

void Options::back() {
    if (!std::exchange(binding_, std::nullopt)) open_ = false;
}

void Options::draw(Kit& kit) {
    const Panel panel = kit.panel("options", {{0.5F, 0.5F}}, {760, 540}, PanelStyle::on_top);
    kit.heading("OPTIONS");
    const float height = -ImGui::GetFrameHeightWithSpacing() - kit.px(6);
    Kit::begin_area("looks", {kit.px(340), height});
    draw_looks(kit);
    ImGui::EndChild();
    ImGui::SameLine(0, kit.px(32));
    Kit::begin_area("keys", {0, height});
    draw_keys(kit);
    ImGui::EndChild();
    if (kit.main_button("Done") && !binding_) open_ = false;
}

void Options::draw_keys(Kit& kit) {
    const auto& keys = kit.model.settings.keys;
    if (const auto action = binding_) bind(kit, *action);
    kit.text("KEYS", ink::dim, Font::small);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, kit.px({8, 3}));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, kit.px({10, 4}));
    for (std::size_t action = 0; action < keys.size(); ++action) {
        ImGui::AlignTextToFramePadding();
        kit.text(keys[action].about().help, ink::dim);
        ImGui::SameLine(kit.px(150));
        const std::string label = binding_ == action ? "Press a key" : kit.model.key_label(*keys[action]);
        kit.measure(label, Font::regular);
        if (kit.button(fmt::format("{} ###key{}", label, action).c_str(), -1) && !swallow_click_)
            binding_ = action;
    }
    ImGui::PopStyleVar(2);
    // The click that was bound must not also press the button that it fell on.
    swallow_click_ = swallow_click_ &&
                     (kit.model.input.held.has(Key::mouse_left) || ImGui::IsMouseDown(ImGuiMouseButton_Left));
}

// An action that had the key gets this one's old key, so that nothing is left doubled or without.
void Options::bind(Kit& kit, std::size_t action) {
    const auto& keys = kit.model.settings.keys;
    constexpr std::array reserved{Key::escape, Key::f1, Key::f3, Key::f5, Key::f6, Key::grave};
    for (int number = static_cast<int>(Key::a); number <= static_cast<int>(Key::mouse_5); ++number) {
        const auto key = static_cast<Key>(number);
        if (!kit.model.input.pressed.has(key) || std::ranges::count(reserved, key) > 0) continue;
        for (const KeyVariable& other : keys) {
            if (*other == key) kit.run({"set", std::string{other.about().name}, keys[action].text()});
        }
        kit.run({"set", std::string{keys[action].about().name}, key_name(key)});
        swallow_click_ = key == Key::mouse_left;
        binding_.reset();
        return;
    }
}

}  // namespace shrapnel::ui
