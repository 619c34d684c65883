// The SDL window: its renderer, its keyboard and mouse, and Dear ImGui's backends.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/io/devices.hpp"

namespace shrapnel::platform {

// The size and state of a window that is not fullscreen.
struct WindowShape {
    Point size{1280, 720};  // In the desktop's units, while it is not maximised.
    bool maximised = false;

    bool operator==(const WindowShape&) const = default;
};

struct WindowMode {
    WindowShape shape{};
    bool fullscreen = false;
    bool vsync = false;
    bool hold_pointer = false;
};

class Window {
public:
    // Needs a current ImGui context, which must outlive the window. The window is hidden until the
    // first call of `configure` or `show`.
    static Result<Window> open(const std::string& icon_path);
    Window(Window&& other) noexcept;
    ~Window();

    Result<TextureId> load_texture(const std::string& path);
    // Takes the same arguments as `decode_image`.
    Result<TextureId> decode_texture(const std::string& file, std::optional<Color> key);
    Result<TextureId> make_texture(const Bitmap& bitmap, bool smooth = false);
    void drop_texture(TextureId texture);
    Point size() const;
    void draw(const DrawList& draw_list);

    // What is typed after one of `focus_keys` is held back until a text field has had time to take the focus.
    // Text input is on only then and while `typing`, because an input method takes the keys while it is on.
    InputState poll(const KeySet& focus_keys = {}, bool typing = false);
    // What the current layout prints on the key.
    static std::string label(Key key);

    // The texture's id for ImGui.
    void* handle(TextureId texture) const;
    // Call before ImGui::NewFrame, and say whether the font atlas has changed.
    static void begin_interface(bool new_fonts);
    // Draws the output of ImGui::Render over the world, and shows the frame. This may block for a long time.
    void present();

    // For a window whose size and place are not its own to choose.
    void show();
    // Applies what has changed since the last call. The window is never made larger than its screen.
    void configure(const WindowMode& mode);
    // Returns the window's shape if the user or the desktop has changed it since the last call.
    std::optional<WindowShape> take_new_shape();
    // Brings the window to the front, even if it is minimised.
    void raise();
    int refresh_rate() const;

private:
    struct State;
    explicit Window(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

static_assert(Renderer<Window> && Input<Window>);

}  // namespace shrapnel::platform
