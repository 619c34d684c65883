// What every screen is built from, for one picture. Text passed to it is only ever text: never a format, and
// never an ImGui label, where "##" would mean something.
#pragma once

#include <imgui.h>

#include "ui/screens/model.hpp"
#include "ui/screens/theme.hpp"

namespace shrapnel::ui {

// What ImGui calls the sprite sheets.
using Images = std::array<ImTextureID, sheet_names.size()>;

// A place as a share of the screen, and an offset from there in layout pixels. The same share of the thing
// placed lies on that point, so {1, 0} puts something in the top right corner.
struct Anchor {
    Vec2f share;
    Vec2f offset{};
};

inline constexpr Vec2f middle{0.5F, 0.5F};
inline constexpr Vec2f top_centre{0.5F, 0};

enum class PanelStyle : std::uint8_t {
    screen,   // Unseen and over the whole window: it holds the parts, and a gamepad moves freely among them.
    part,     // Of a screen.
    on_top,   // It takes the focus when it appears.
    overlay,  // It ignores the mouse.
};

// An ImGui window for as long as it lives.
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

class Widgets {
public:
    Widgets(const Model& shown, Theme& theme, const Images& images, std::vector<Words>& commands)
        : model{shown}, theme_{theme}, images_{images}, commands_{commands} {}

    const Model& model;

    void run(Words command) { commands_.push_back(std::move(command)); }
    std::string value(std::string_view variable) const { return model.console.variable(variable)->text(); }
    float px(float layout) const { return layout * theme_.scale(); }
    ImVec2 px(Vec2f layout) const { return {px(layout.x), px(layout.y)}; }
    ImVec2 place(const Anchor& anchor) const;

    // A size of zero fits the content.
    [[nodiscard]] Panel panel(const char* id, const Anchor& anchor, Vec2f size,
                              PanelStyle style = PanelStyle::part) const;
    [[nodiscard]] Panel screen(const char* id) const;
    // A part of a panel that scrolls; ImGui::EndChild ends it.
    static void begin_area(const char* id, ImVec2 size = {});

    void text(std::string_view text, Color color = colors::text, Font font = Font::regular);
    void paragraph(std::string_view text, Color color = colors::text, Font font = Font::regular);
    void centred(std::string_view text, Color color = colors::text, Font font = Font::regular);
    void heading(std::string_view text);
    // Outlined, straight on the picture. `share` is which part of the text lies on `at`. Returns its size.
    ImVec2 stamp(std::string_view text, ImVec2 at, Vec2f share, Color color, Font font);
    ImVec2 measure(std::string_view text, Font font);
    // Something dark for stamped text to stand on, `size` large with its `share` on `at`.
    void plate(ImVec2 at, ImVec2 size, Vec2f share, float opacity = 1) const;
    void stamp(const Strip& strip, ImVec2 centre, float zoom) const;
    void trooper(int color, float size) const;
    void logo(const Anchor& anchor, float zoom) const;

    // A width of -1 takes the rest of the line.
    bool button(const char* label, float width = 0) const;
    bool main_button(const char* label, float width = -1, Font font = Font::heading) const;
    // True when Enter is pressed in it.
    bool field(const char* id, const char* hint, std::string& text, std::size_t max_bytes,
               ImGuiInputTextFlags flags = 0, ImGuiInputTextCallback callback = nullptr,
               void* data = nullptr);

    // A label with room for the next widget beside it.
    void label(std::string_view text);
    // These show a console variable and ask for it to be set.
    bool text_setting(const char* variable, const char* hint, ImGuiInputTextFlags flags = 0);
    void slider_setting(const char* variable, int min, int max, const char* format, const char* zero);
    void check_setting(const char* label, const char* variable);
    // The one that was picked, if any.
    std::optional<std::string> combo(const char* id, const std::string& current,
                                     const std::vector<std::string>& choices);
    // A line to pick, with `text` in it.
    bool row(int index, std::string_view text, bool selected = false);

    void push_font(Font font) const { ImGui::PushFont(theme_.font(font)); }

private:
    void add_image(ImDrawList& list, Sheet sheet, const Rect& source, ImVec2 centre, float zoom) const;

    Theme& theme_;
    Images images_;
    std::vector<Words>& commands_;
};

// A suit's colour, made light enough to read on the dark.
Color name_color(int suit);

}  // namespace shrapnel::ui
