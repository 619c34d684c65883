// One set of names for Dear ImGui's SDL backends, which differ between its versions.
#pragma once

#include <SDL.h>
#include <imgui.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#if __has_include(<imgui_impl_sdlrenderer2.h>)
#include <imgui_impl_sdlrenderer2.h>
#define SHRAPNEL_IMGUI_RENDERER(function) ImGui_ImplSDLRenderer2_##function
#else
#include <imgui_impl_sdlrenderer.h>
#define SHRAPNEL_IMGUI_RENDERER(function) ImGui_ImplSDLRenderer_##function
#endif

namespace shrapnel::platform {

class ImGuiBackend {
public:
    ImGuiBackend(SDL_Window* window, SDL_Renderer* renderer) {
#if IMGUI_VERSION_NUM >= 18700
        ImGui_ImplSDL2_InitForSDLRenderer(window, renderer);
        // By default these versions spread a burst of input over several frames. The screens read keys from
        // InputState too, so both must see a key in the same frame, or an Enter right after a letter is lost.
        ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#else
        ImGui_ImplSDL2_InitForSDLRenderer(window);
#endif
        SHRAPNEL_IMGUI_RENDERER(Init)(renderer);
    }

    ImGuiBackend(const ImGuiBackend&) = delete;
    ImGuiBackend& operator=(const ImGuiBackend&) = delete;

    ~ImGuiBackend() {
        SHRAPNEL_IMGUI_RENDERER(Shutdown)();
        ImGui_ImplSDL2_Shutdown();
    }

    static void new_frame(bool new_fonts) {
        if (new_fonts) SHRAPNEL_IMGUI_RENDERER(DestroyFontsTexture)();
        SHRAPNEL_IMGUI_RENDERER(NewFrame)();
        ImGui_ImplSDL2_NewFrame();
    }

    static void render([[maybe_unused]] SDL_Renderer* renderer) {
#if IMGUI_VERSION_NUM >= 19070
        SHRAPNEL_IMGUI_RENDERER(RenderDrawData)(ImGui::GetDrawData(), renderer);
#else
        SHRAPNEL_IMGUI_RENDERER(RenderDrawData)(ImGui::GetDrawData());
#endif
    }
};

}  // namespace shrapnel::platform
