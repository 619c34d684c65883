#include "platform/web/page_input.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_internal.h>

namespace shrapnel::platform {

void read_keys_only_from(const char* selector) {
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, selector);
}

void assume_touch_screen() {
    SDL_Event event{.motion = {.type = SDL_MOUSEMOTION, .which = SDL_TOUCH_MOUSEID}};
    SDL_PushEvent(&event);
}

void type_text(const std::string& text) {
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
}

// ImGui pastes by itself on Ctrl+V and Shift+Insert, whose key press it will see in the next frame. It knows
// nothing of a Mac's Cmd+V or of the browser's menu.
void paste_text(const std::string& text) {
    if ((SDL_GetModState() & (KMOD_CTRL | KMOD_SHIFT)) != 0) {
        SDL_SetClipboardText(text.c_str());
    } else {
        type_text(text);
    }
}

void enter_line(const std::string& text) {
    ImGuiInputTextState* field = ImGui::GetInputTextState(ImGui::GetActiveID());
    if (field && !text.empty()) field->SelectAll();
    type_text(text);
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
        SDL_Event event{
            .key = {.type = type, .keysym = {.scancode = SDL_SCANCODE_RETURN, .sym = SDLK_RETURN}}};
        SDL_PushEvent(&event);
    }
}

}  // namespace shrapnel::platform
