#include "platform/media/window.hpp"

#include <SDL_image.h>

#include <algorithm>
#include <optional>

#include "platform/media/images.hpp"
#include "platform/media/imgui_backend.hpp"
#include "platform/media/sdl_handles.hpp"
#include "platform/media/sdl_input.hpp"

namespace shrapnel::platform {
namespace {

using Texture = Owned<SDL_Texture, SDL_DestroyTexture>;

SDL_Rect to_sdl(const Rect& rect) {
    return {rect.corner.x, rect.corner.y, rect.size.x, rect.size.y};
}

void set_color(SDL_Renderer* renderer, Color color) {
    SDL_SetRenderDrawColor(renderer, color.red, color.green, color.blue, color.alpha);
}

// With no display SDL starts on a driver that shows nothing, and calls that a success.
bool has_display() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* asked = SDL_getenv("SDL_VIDEODRIVER");
    return (driver != "offscreen" && driver != "dummy") || (asked && asked == driver);
}

}  // namespace

struct Window::State {
    State() : video{SDL_INIT_VIDEO} {}

    Subsystem video;
    Owned<SDL_Window, SDL_DestroyWindow> window;
    Owned<SDL_Renderer, SDL_DestroyRenderer> renderer;
    std::optional<ImGuiBackend> backend;
    SdlInput input;
    std::vector<Texture> textures;  // Indexed by id - 1. A dropped texture is null.
    Texture canvas;
    Point canvas_size;
    bool fullscreen = false;
    bool vsync = false;

    SDL_Texture* texture(TextureId id) const { return textures[static_cast<std::size_t>(id) - 1].get(); }

    TextureId keep(Texture added) {
        SDL_SetTextureBlendMode(added.get(), SDL_BLENDMODE_BLEND);
        auto slot = std::ranges::find_if(textures, [](const Texture& each) { return !each; });
        if (slot == textures.end()) slot = textures.emplace(slot);
        *slot = std::move(added);
        return static_cast<TextureId>(slot - textures.begin() + 1);
    }

    void draw(const Quad& quad) const {
        const SDL_Rect target = to_sdl(quad.target);
        if (quad.texture == TextureId::none) {
            set_color(renderer.get(), quad.color);
            SDL_RenderFillRect(renderer.get(), &target);
            return;
        }
        const SDL_Rect source = to_sdl(quad.source);
        const int flip = (quad.flip_x ? SDL_FLIP_HORIZONTAL : 0) | (quad.flip_y ? SDL_FLIP_VERTICAL : 0);
        SDL_SetTextureAlphaMod(texture(quad.texture), quad.color.alpha);
        SDL_SetTextureColorMod(texture(quad.texture), quad.color.red, quad.color.green, quad.color.blue);
        SDL_RenderCopyEx(renderer.get(), texture(quad.texture), &source, &target, quad.degrees, nullptr,
                         static_cast<SDL_RendererFlip>(flip));
    }
};

Window::Window(std::unique_ptr<State> state) : state_{std::move(state)} {}
Window::Window(Window&& other) noexcept = default;
Window::~Window() = default;

Result<Window> Window::open(const std::string& icon_path) {
    auto state = std::make_unique<State>();
    if (!state->video.started() || !has_display()) {
        return fail("there is no display to open a window on; to run a server without one, use --dedicated");
    }
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    state->window.reset(SDL_CreateWindow("Shrapnel", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 1280,
                                         720, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (state->window)
        state->renderer.reset(SDL_CreateRenderer(state->window.get(), -1, SDL_RENDERER_TARGETTEXTURE));
    if (!state->renderer) return fail("cannot open a window: {}", SDL_GetError());

    SDL_SetWindowMinimumSize(state->window.get(), 640, 360);
    SDL_SetRenderDrawBlendMode(state->renderer.get(), SDL_BLENDMODE_BLEND);
    if (const Owned<SDL_Surface, SDL_FreeSurface> icon{IMG_Load(icon_path.c_str())}) {
        SDL_SetWindowIcon(state->window.get(), icon.get());
    }
    state->backend.emplace(state->window.get(), state->renderer.get());
    return Window{std::move(state)};
}

Result<TextureId> Window::load_texture(const std::string& path) {
    Texture texture{IMG_LoadTexture(state_->renderer.get(), path.c_str())};
    if (!texture) return fail("cannot load the image {}: {}", path, SDL_GetError());
    return state_->keep(std::move(texture));
}

Result<TextureId> Window::decode_texture(const std::string& file, std::optional<Color> key) {
    const auto bitmap = decode_image(file, key);
    if (!bitmap) return fail("an image of the map {}", bitmap.error());
    return make_texture(*bitmap);
}

// The texture gets the pixel format that the software renderer blends fastest.
Result<TextureId> Window::make_texture(const Bitmap& bitmap, bool smooth) {
    Texture texture{SDL_CreateTexture(state_->renderer.get(), SDL_PIXELFORMAT_ARGB8888,
                                      SDL_TEXTUREACCESS_STATIC, bitmap.size.x, bitmap.size.y)};
    if (!texture)
        return fail("cannot show an image of {} x {} pixels: {}", bitmap.size.x, bitmap.size.y,
                    SDL_GetError());
    std::vector<Uint32> pixels(bitmap.pixels.size());
    const int pitch = 4 * bitmap.size.x;
    SDL_ConvertPixels(bitmap.size.x, bitmap.size.y, SDL_PIXELFORMAT_RGBA32, bitmap.pixels.data(), pitch,
                      SDL_PIXELFORMAT_ARGB8888, pixels.data(), pitch);
    SDL_UpdateTexture(texture.get(), nullptr, pixels.data(), pitch);
    if (smooth) SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
    return state_->keep(std::move(texture));
}

void Window::drop_texture(TextureId texture) {
    if (texture != TextureId::none) state_->textures[static_cast<std::size_t>(texture) - 1].reset();
}

Point Window::size() const {
    Point pixels;
    SDL_GetRendererOutputSize(state_->renderer.get(), &pixels.x, &pixels.y);
    return pixels;
}

// Scaling each sprite is ten times slower without a GPU than scaling the finished frame.
void Window::draw(const DrawList& draw_list) {
    SDL_Renderer* renderer = state_->renderer.get();
    if (state_->canvas_size != draw_list.size) {
        state_->canvas.reset(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                               draw_list.size.x, draw_list.size.y));
        state_->canvas_size = draw_list.size;
    }
    SDL_SetRenderTarget(renderer, state_->canvas.get());
    set_color(renderer, draw_list.background);
    SDL_RenderClear(renderer);
    for (const Quad& quad : draw_list.quads) state_->draw(quad);

    SDL_SetRenderTarget(renderer, nullptr);
    set_color(renderer, Color::rgb(0));
    SDL_RenderClear(renderer);
    const SDL_Rect target =
        to_sdl({draw_list.offset, {draw_list.size.x * draw_list.scale, draw_list.size.y * draw_list.scale}});
    SDL_RenderCopy(renderer, state_->canvas.get(), nullptr, &target);
}

InputState Window::poll(const KeySet& focus_keys) {
    return state_->input.poll(state_->window.get(), size(), focus_keys);
}

std::string Window::label(Key key) {
    return SdlInput::label(key);
}

void* Window::handle(TextureId texture) const {
    return state_->texture(texture);
}

void Window::begin_interface(bool new_fonts) {
    ImGuiBackend::new_frame(new_fonts);
    // ImGui asserts on a zero, in release builds too.
    ImGui::GetIO().DeltaTime = std::max(ImGui::GetIO().DeltaTime, 1e-5F);
}

void Window::present() {
    SDL_Renderer* renderer = state_->renderer.get();
    for (const Texture& texture : state_->textures) {
        if (texture) SDL_SetTextureAlphaMod(texture.get(), 255);
    }
    const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
    SDL_RenderSetScale(renderer, density.x, density.y);
    ImGuiBackend::render(renderer);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderPresent(renderer);
}

void Window::configure(bool fullscreen, bool vsync) {
    if (std::exchange(state_->fullscreen, fullscreen) != fullscreen) {
        SDL_SetWindowFullscreen(state_->window.get(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (std::exchange(state_->vsync, vsync) != vsync)
        SDL_RenderSetVSync(state_->renderer.get(), vsync ? 1 : 0);
}

int Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(state_->window.get()), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

}  // namespace shrapnel::platform
