// The widgets that every screen is built from. One Widgets object lasts for one frame. Text passed to it is
// shown literally: it is never used as a format string, or as an ImGui label, where "##" has a meaning.
#pragma once

#include <imgui.h>

#include "ui/controls.hpp"
#include "ui/screens/model.hpp"
#include "ui/screens/theme.hpp"

namespace shrapnel::ui {

// The ImGui texture ids of the sprite sheets.
using Images = std::array<ImTextureID, sheet_names.size()>;

// A position, given as a fraction of the screen plus an offset in layout pixels. The same fraction of the
// placed thing lies on that point, so {1, 0} puts something in the top right corner.
struct Anchor {
    Vec2f share;
    Vec2f offset{};
};

inline constexpr Vec2f middle{0.5F, 0.5F};
inline constexpr Vec2f top_centre{0.5F, 0};

enum class PanelStyle : std::uint8_t {
    // Invisible, and as large as the window. It holds the parts, so that a gamepad can move among them.
    screen,
    part,     // One part of a screen.
    on_top,   // Takes the focus when it appears.
    aside,    // Takes clicks, but leaves the focus where it is when it appears.
    overlay,  // Ignores the mouse.
};

// Keeps an ImGui window open until it is destroyed.
class Panel {
public:
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel() { is_part_ ? ImGui::EndChild() : ImGui::End(); }

private:
    friend class Widgets;
    explicit Panel(bool is_part) : is_part_{is_part} {}

    bool is_part_;
};

// A part of the HUD that takes clicks, which would otherwise fire a shot.
struct HudTarget {
    ImVec2 low;
    ImVec2 high;
    HudClick click;

    bool contains(ImVec2 point) const {
        return point.x >= low.x && point.y >= low.y && point.x < high.x && point.y < high.y;
    }
};

// What the widgets of one frame leave behind.
struct WidgetOutput {
    std::vector<Words> commands;
    std::vector<HudTarget> hud_targets;
    bool dropdown_open = false;
};

class Widgets {
public:
    Widgets(const Model& shown, Theme& theme, const Images& images, WidgetOutput& output)
        : model{shown}, theme_{theme}, images_{images}, output_{output} {}

    const Model& model;

    void run(Words command) { output_.commands.push_back(std::move(command)); }
    void add_hud_target(const HudTarget& target) { output_.hud_targets.push_back(target); }
    std::string value(std::string_view variable) const { return model.console.variable(variable)->text(); }
    float px(float layout) const { return layout * theme_.scale(); }
    ImVec2 px(Vec2f layout) const { return {px(layout.x), px(layout.y)}; }
    ImVec2 place(const Anchor& anchor) const;
    // The window's size in layout pixels.
    Vec2f room() const;
    // Whether things that stand side by side on a 16:9 screen at 100% must make way for each other.
    bool is_narrow() const { return room().x < 900; }

    // A height of zero fits the content. A panel is never larger than the window, and scrolls if it must.
    [[nodiscard]] Panel panel(const char* id, const Anchor& anchor, Vec2f size,
                              PanelStyle style = PanelStyle::part) const;
    [[nodiscard]] Panel screen(const char* id) const;
    // Begins a scrolling area in a panel. ImGui::EndChild ends it.
    static void begin_area(const char* id, ImVec2 size = {});

    void text(std::string_view text, Color color = colors::text, Font font = Font::regular);
    void paragraph(std::string_view text, Color color = colors::text, Font font = Font::regular);
    void centred(std::string_view text, Color color = colors::text, Font font = Font::regular);
    void heading(std::string_view text);
    // Draws outlined text directly on the screen, and returns its size. `share` is the point of the text, as
    // a fraction of its size, that lies on `at`. The text is moved, and if need be shrunk, to stay inside
    // the window. It is also shrunk to `max_width`.
    ImVec2 outlined_text(std::string_view text, ImVec2 at, Vec2f share, Color color, Font font,
                         float max_width = FLT_MAX);
    ImVec2 measure(std::string_view text, Font font);
    // Draws a dark rectangle to go behind outlined text. It is placed as that text is.
    void text_background(ImVec2 at, ImVec2 size, Vec2f share, float opacity = 1) const;
    void icon(const Strip& strip, ImVec2 centre, float zoom) const;
    // Unlike `icon`, this is exactly `side` layout pixels wide, so it can be laid out with text.
    void sized_icon(const Strip& strip, ImVec2 centre, float side, Color tint = {}) const;
    void player_icon(int color, float size) const;
    void logo(const Anchor& anchor, float zoom) const;

    // A width of -1 takes the rest of the line.
    bool button(const char* label, float width = 0) const;
    bool main_button(const char* label, float width = -1, Font font = Font::heading) const;
    // A button for something that cannot be undone.
    bool danger_button(const char* label, float width = -1) const;
    // A text field. Returns true when Enter is pressed in it.
    bool field(const char* id, const char* hint, std::string& text, std::size_t max_bytes,
               ImGuiInputTextFlags flags = 0, ImGuiInputTextCallback callback = nullptr,
               void* data = nullptr);

    // A label. The next widget goes beside it.
    void label(std::string_view text);
    // These three show a console variable, and ask for it to be set when it is edited.
    bool text_setting(const char* variable, const char* hint, ImGuiInputTextFlags flags = 0);
    void slider_setting(const char* variable, int min, int max,
                        const std::function<std::string(int)>& describe);
    void check_setting(const char* label, const char* variable);
    // Begins a dropdown that Esc closes. If it returns true, ImGui::EndCombo ends it.
    bool begin_combo(const char* id, const std::string& current);
    // Returns the choice that was picked, if there is one.
    std::optional<std::string> combo(const char* id, const std::string& current,
                                     const std::vector<std::string>& choices);
    // A selectable row of a list. Returns true if it was picked.
    bool row(int index, std::string_view text, bool selected = false);

    void push_font(Font font) const { ImGui::PushFont(theme_.font(font)); }

private:
    void report_item(std::string_view text) const;
    float whole_zoom(float zoom) const;
    void add_image(ImDrawList& list, Sheet sheet, const Rect& source, ImVec2 centre, float zoom) const;
    void add_image(ImDrawList& list, Sheet sheet, const Rect& source, ImVec2 corner, ImVec2 size,
                   Color tint) const;

    Theme& theme_;
    Images images_;
    WidgetOutput& output_;
};

// A suit's colour, made light enough to read on a dark background.
Color name_color(int suit);

}  // namespace shrapnel::ui
