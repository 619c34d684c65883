#include "ui/screens/menus/options.hpp"

#include <array>
#include <utility>

#include "ui/rebinding.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

void draw_general_options(Widgets& widgets) {
    const auto percent = [](int value) { return value == 0 ? "off" : fmt::format("{}%", value); };
    widgets.text("SOUND AND PICTURE", colors::dim, Font::small);
    widgets.label("Volume");
    widgets.slider_setting("snd_volume", 0, 100, percent);
    widgets.label("Music");
    widgets.slider_setting("snd_music_volume", 0, 100, percent);
    widgets.label("Shake");
    widgets.slider_setting("cl_shake", 0, 150, percent);
    // This is not a slider, because a slider would change size while it is being dragged.
    widgets.label("UI scale");
    if (const auto size = widgets.combo("##scale", widgets.value("ui_scale") + "%",
                                        {"60%", "80%", "100%", "125%", "150%"})) {
        widgets.run({"set", "ui_scale", size->substr(0, size->size() - 1)});
    }
    widgets.label("Ball delay");
    widgets.slider_setting("cl_input_delay", 0, 4,
                           [](int ticks) { return ticks == 0 ? "none" : counted(ticks, "tick"); });
    constexpr std::array<std::pair<const char*, const char*>, 8> switches{
        {{"Fullscreen", "vid_fullscreen"},
         {"Vsync", "vid_vsync"},
         {"Crosshair", "cl_crosshair"},
         {"Aim line", "cl_aim_line"},
         {"Minimap", "cl_minimap"},
         {"Hold the pointer", "vid_hold_pointer"},
         {"Net graph", "cl_net_graph"},
         {"Server graph", "cl_perf_graph"}}};
    int shown = 0;
    for (const auto& [label, variable] : switches) {
        if (!widgets.model.console.variable(variable)) continue;  // A browser lacks some.
        if (shown++ % 2 == 1 && !widgets.is_narrow()) ImGui::SameLine(widgets.px(150));
        widgets.check_setting(label, variable);
    }
    if (widgets.model.console.variable("cl_can_host")) {
        widgets.check_setting("Take over if the host leaves", "cl_can_host");
        widgets.paragraph("The other players then see your IP address.", colors::dim, Font::small);
    }
    if (const auto& opens_links = widgets.model.opens_links) {
        if (bool on = *opens_links; ImGui::Checkbox("Open shrapnel:// links", &on))
            widgets.run({"register_links", on ? "1" : "0"});
    }
    ImGui::Spacing();
    widgets.text("GAMEPAD", colors::dim, Font::small);
    widgets.paragraph(
        "The sticks move and aim, and the d-pad picks an upgrade or a map. Press the left stick to vote yes, "
        "the "
        "right for no.",
        colors::dim, Font::small);
}

}  // namespace

void Options::open() {
    open_ = true;
    note_ = "";
}

void Options::back() {
    if (!binding_) open_ = false;
    binding_.reset();
}

void Options::draw(Widgets& widgets) {
    const float panel_height = widgets.model.opens_links.has_value() ? 600 : 572;
    const Panel panel = widgets.panel("options", {middle}, {760, panel_height}, PanelStyle::on_top);
    widgets.heading("OPTIONS");
    const float height = -2 * ImGui::GetFrameHeightWithSpacing() - widgets.px(6);
    const bool narrow = widgets.is_narrow();
    Widgets::begin_area("looks", {widgets.px(narrow ? 250 : 340), height});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, widgets.px(3)});
    draw_general_options(widgets);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::SameLine(0, widgets.px(narrow ? 16 : 32));
    Widgets::begin_area("keys", {0, height});
    draw_bindings(widgets);
    ImGui::EndChild();
    if (widgets.button("Reset the keys", 150)) {
        for (Words& command : reset_bindings()) widgets.run(std::move(command));
        note_ = "The keys and buttons are back to their defaults.";
    }
    ImGui::SameLine();
    draw_note(widgets);
    if (widgets.main_button("Done")) {
        open_ = false;
        binding_.reset();
    }
}

void Options::draw_note(Widgets& widgets) const {
    Widgets::begin_area("note", {0, ImGui::GetFrameHeight()});
    if (binding_) {
        widgets.paragraph(
            "Press a key or a gamepad button, turn the wheel, or click the same place. Esc or Start cancels.",
            colors::accent, Font::small);
    } else {
        widgets.paragraph(note_ ? *note_ : note_.error(), note_ ? colors::dim : colors::bad, Font::small);
    }
    ImGui::EndChild();
}

void Options::draw_bindings(Widgets& widgets) {
    constexpr float label_width = 126;
    constexpr float gamepad_width = 110;
    const Settings& settings = widgets.model.settings;
    const std::optional<Action> waiting = binding_;
    bool pointer_on_button = false;
    widgets.text("KEYS AND GAMEPAD BUTTONS", colors::dim, Font::small);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, widgets.px({4, 3}));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, widgets.px({4, 4}));
    for (std::size_t index = 0; index < settings.keys.size(); ++index) {
        const auto action = static_cast<Action>(index);
        ImGui::AlignTextToFramePadding();
        widgets.text(settings.keys[index].about().help, colors::dim);
        ImGui::SameLine(widgets.px(label_width));
        const float key_width = ImGui::GetContentRegionAvail().x / widgets.px(1) - gamepad_width - 4;
        if (draw_binding(widgets, action, false, key_width) && waiting == action) pointer_on_button = true;
        if (!Settings::has_button(action)) continue;
        ImGui::SameLine();
        draw_binding(widgets, action, true, -1);
    }
    ImGui::PopStyleVar(2);
    if (!widgets.model.input.held.any() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) until_release_ = false;
    if (waiting) bind_pressed_key(widgets, *waiting, pointer_on_button);
}

bool Options::draw_binding(Widgets& widgets, Action action, bool gamepad, float width) {
    const KeyVariable& variable = widgets.model.settings.binding(action, gamepad);
    const bool waits = binding_ == action && binding_gamepad_ == gamepad;
    const std::string label = waits ? "Press…" : widgets.model.key_label(*variable);
    widgets.measure(label, Font::regular);  // Measuring the text loads its glyphs.
    const std::string id = fmt::format("{} ###{}", label, variable.about().name);
    const bool pressed =
        waits ? widgets.main_button(id.c_str(), width, Font::regular) : widgets.button(id.c_str(), width);
    if (pressed && !until_release_) {
        binding_ = action;
        binding_gamepad_ = gamepad;
    }
    return ImGui::IsItemHovered();
}

// Whatever is pressed ends the wait, so that a later click is never taken for a binding.
void Options::bind_pressed_key(Widgets& widgets, Action action, bool pointer_on_button) {
    const Model& model = widgets.model;
    for (std::size_t number = 0; number < KeySet::size; ++number) {
        const auto key = static_cast<Key>(number);
        if (key < Key::a || !model.input.pressed.has(key)) continue;
        if (key == Key::mouse_left && model.input.repeated_click) continue;
        binding_.reset();
        note_ = "";
        if (key == Key::mouse_left && !pointer_on_button) return;
        until_release_ = true;
        note_ = rebind(model.settings, action, key, model.key_label).map([&](const Rebinding& rebinding) {
            for (const Words& command : rebinding.commands) widgets.run(command);
            return rebinding.note;
        });
        return;
    }
}

}  // namespace shrapnel::ui
