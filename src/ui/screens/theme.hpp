// The look of the interface: its colours, its fonts and its size.
#pragma once

#include <imgui.h>

#include <algorithm>
#include <array>
#include <set>
#include <string>

#include "engine/io/devices.hpp"
#include "engine/measure/rate_limit.hpp"

namespace shrapnel::ui {

namespace colors {
inline constexpr Color text = Color::rgb(0xf1ecf4);
inline constexpr Color dim = Color::rgb(0xa69db8);
inline constexpr Color accent = Color::rgb(0xffa23e);
inline constexpr Color good = Color::rgb(0x8fdc5a);
inline constexpr Color bad = Color::rgb(0xff6a5c);
inline constexpr Color night = Color::rgb(0x14101e);
inline constexpr Color panel = Color::rgb(0x1d1829, 240);
inline constexpr Color field = Color::rgb(0x2f2842);
inline constexpr Color edge = Color::rgb(0x4a4063);
}  // namespace colors

constexpr ImU32 packed(Color color) {
    return IM_COL32(color.red, color.green, color.blue, color.alpha);
}

constexpr Color faded(Color color, float opacity) {
    color.alpha =
        static_cast<std::uint8_t>(static_cast<float>(color.alpha) * std::clamp(opacity, 0.0F, 1.0F));
    return color;
}

// The bytes of TrueType files. ImGui's own font stands in for an empty one.
struct FontData {
    std::string regular;
    std::string bold;
    std::string mono;
    std::string cjk;
};

enum class Font : std::uint8_t { regular, small, heading, title, mono };

// The theme owns the ImGui context.
class Theme {
public:
    static constexpr Vec2f layout_size{976, 720};

    explicit Theme(FontData data);
    Theme(const Theme&) = delete;
    Theme& operator=(const Theme&) = delete;
    ~Theme();

    // Call this between frames. Returns true if the font atlas was rebuilt, for a new size or new
    // characters.
    bool prepare(Time now, Vec2f window, float density, int percent);
    // An atlas of all Chinese takes long to build, so characters are added when they are first seen.
    void need_glyphs(std::string_view text);

    // Whether a character has been asked for that only the CJK font is likely to have.
    bool has_seen_cjk() const { return *glyphs_.lower_bound(0x2e80) < 0xfffd; }
    // Call this between frames.
    void replace_fonts(FontData data);

    ImFont* font(Font which) const { return atlas_->Fonts[static_cast<int>(which)]; }
    // The window's coordinates to one layout pixel. At 100%, the window is at least `layout_size` of those.
    float scale() const { return scale_; }

private:
    void build_fonts();
    void forget_glyphs();

    FontData data_;
    ImFontAtlas* atlas_ = nullptr;
    std::set<ImWchar> glyphs_;
    ImVector<ImWchar> ranges_;
    bool stale_ = true;
    RateLimit rebuilds_{8, 1s};  // Limits rebuilds for new characters, because anyone can send those in chat.
    float scale_ = 1;
    float density_ = 1;
};

}  // namespace shrapnel::ui
