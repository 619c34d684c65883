#include "ui/screens/menus/keyboard_navigation.hpp"

#include <imgui.h>
#include <imgui_internal.h>

namespace shrapnel::ui {

// A key that is still down from sending a chat line, or from being bound, would count as a new press. So
// navigation comes back only once it has been released.
void allow_keyboard_navigation(bool allow, const InputState& input) {
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    if (!allow) {
        flags &= ~ImGuiConfigFlags_NavEnableKeyboard;
    } else if (!input.held.has(Key::enter) && !input.held.has(Key::space)) {
        flags |= ImGuiConfigFlags_NavEnableKeyboard;
    }
}

void press_focused_item_on_enter(const InputState& input) {
    const ImGuiContext& gui = *ImGui::GetCurrentContext();
    const bool navigating =
        (gui.IO.ConfigFlags & ImGuiConfigFlags_NavEnableKeyboard) != 0 && !gui.NavDisableHighlight;
    const bool entered = input.pressed.has(Key::enter) || input.pressed.has(Key::keypad_enter);
    if (navigating && entered && gui.ActiveId == 0 && !input.toggle_fullscreen)
        ImGui::ActivateItem(gui.NavId);
}

}  // namespace shrapnel::ui
