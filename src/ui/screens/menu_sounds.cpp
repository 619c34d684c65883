#include "ui/screens/menu_sounds.hpp"

#include <imgui.h>
#include <imgui_internal.h>

namespace shrapnel::ui {
namespace {

// ImGui 1.91 renamed the member.
bool hovers_disabled_control(const auto& gui) {
    if constexpr (requires { gui.HoveredIdDisabled; }) {
        return gui.HoveredIdDisabled;
    } else {
        return gui.HoveredIdIsDisabled;
    }
}

}  // namespace

// Only what the player does is heard. A field that takes the focus by itself is silent, and so is a button
// that appears under a pointer at rest.
std::optional<Sound> MenuSounds::sound_of_frame(const InputState& input) {
    const ImGuiContext& gui = *ImGui::GetCurrentContext();
    if (gui.ActiveId != 0) {
        const bool clicked = gui.ActiveId == gui.HoveredId && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
        const bool pressed = gui.ActiveIdIsJustActivated && (clicked || gui.ActiveId == gui.NavActivateId);
        if (pressed) return Sound::click;
    }
    const bool pointer_moved = !input.touch && (gui.IO.MouseDelta.x != 0 || gui.IO.MouseDelta.y != 0);
    const bool pointer_entered = pointer_moved && gui.HoveredId != 0 && gui.HoveredId != gui.ActiveId &&
                                 gui.HoveredId != gui.HoveredIdPreviousFrame && !hovers_disabled_control(gui);
    const bool focus_moved = gui.NavJustMovedToId != 0 && gui.NavJustMovedToId != gui.ActiveId;
    if (pointer_entered || focus_moved) return Sound::hover;
    return std::nullopt;
}

}  // namespace shrapnel::ui
