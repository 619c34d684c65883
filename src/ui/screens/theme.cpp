#include "ui/screens/theme.hpp"

#include <algorithm>
#include <cmath>

#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

constexpr std::size_t max_glyphs = 2000;

ImGuiStyle make_style(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {16, 14};
    style.FramePadding = {10, 6};
    style.ItemSpacing = {8, 7};
    style.CellPadding = {8, 4};
    style.ScrollbarSize = 10;
    style.GrabMinSize = 12;
    style.WindowRounding = style.PopupRounding = style.ChildRounding = 4;
    style.FrameRounding = style.GrabRounding = 3;
    // The software renderer draws a kink into a line that is made from a texture.
    style.AntiAliasedLinesUseTex = false;
    style.ScaleAllSizes(scale);

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, Color color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(color));
    };
    paint({ImGuiCol_Text}, colors::text);
    paint({ImGuiCol_TextDisabled}, faded(colors::dim, 0.8F));
    paint({ImGuiCol_WindowBg}, colors::panel);
    paint({ImGuiCol_PopupBg}, colors::night);
    paint({ImGuiCol_ModalWindowDimBg}, faded(colors::night, 0.7F));
    paint({ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg, ImGuiCol_ResizeGrip}, faded(colors::night, 0));
    paint({ImGuiCol_TableRowBgAlt}, faded(colors::text, 0.04F));
    paint({ImGuiCol_FrameBg, ImGuiCol_TableHeaderBg}, colors::field);
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Header}, Color::rgb(0x3d3455));
    paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_Button, ImGuiCol_ScrollbarGrab,
           ImGuiCol_HeaderHovered},
          colors::edge);
    paint({ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, Color::rgb(0x675a88));
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_NavHighlight, ImGuiCol_PlotLines},
          colors::accent);
    paint({ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg}, faded(colors::accent, 0.4F));
    return style;
}

void add_font(std::string& bytes, float size, const ImWchar* ranges, bool merge) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merge;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.SizePixels = size;
    if (!bytes.empty()) {
        ImGui::GetIO().Fonts->AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), size,
                                                   &config, ranges);
    } else if (!merge) {
        config.FontDataOwnedByAtlas = true;
        ImGui::GetIO().Fonts->AddFontDefault(&config);
    }
}

}  // namespace

Theme::Theme(FontData data) : data_{std::move(data)} {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    forget_glyphs();
}

// The glyphs that are still on the screen are requested again by the next frame.
void Theme::forget_glyphs() {
    glyphs_ = {0xfffd};
    for (ImWchar letter = ' '; letter <= 0xff; ++letter) glyphs_.insert(letter);
    need_glyphs("•…✓∞");
}

Theme::~Theme() {
    ImGui::DestroyContext();
}

// The atlas points into the old data, so it is built anew by the next `prepare`.
void Theme::replace_fonts(FontData data) {
    data_ = std::move(data);
    density_ = 0;
}

void Theme::need_glyphs(std::string_view text) {
    if (std::ranges::all_of(text, [](char letter) { return (letter & 0x80) == 0; })) return;
    for (const char32_t point : code_points(text)) {
        if (point < ' ' || point > IM_UNICODE_CODEPOINT_MAX || glyphs_.size() >= max_glyphs) continue;
        stale_ = glyphs_.insert(static_cast<ImWchar>(point)).second || stale_;
    }
}

bool Theme::prepare(Time now, Vec2f window, float density, int percent) {
    // The scale changes in steps, so that dragging the window's edge does not rebuild the fonts for every
    // frame.
    const float scale = std::clamp(std::floor(std::min(window.x / layout_size.x, window.y / layout_size.y) *
                                              static_cast<float>(percent) / 100 * 16) /
                                       16,
                                   0.5F, 4.0F);
    if (scale == scale_ && density == density_ && !(stale_ && rebuilds_.allow(now))) return false;
    scale_ = scale;
    density_ = density;
    stale_ = false;
    ImGui::GetStyle() = make_style(scale);
    build_fonts();
    if (glyphs_.size() >= max_glyphs) {
        forget_glyphs();
        stale_ = false;
    }
    return true;
}

void Theme::build_fonts() {
    ImGuiIO& io = ImGui::GetIO();
    atlas_ = io.Fonts;
    atlas_->Clear();
    ImFontGlyphRangesBuilder builder;
    for (const ImWchar glyph : glyphs_) builder.AddChar(glyph);
    ranges_.clear();
    builder.BuildRanges(&ranges_);

    // These are in the order of Font. Titles never show players' text, so they need only ImGui's default
    // range.
    const std::array<std::pair<std::string*, float>, 5> faces{
        {{&data_.regular, 17}, {&data_.bold, 14}, {&data_.bold, 22}, {&data_.bold, 40}, {&data_.mono, 15}}};
    for (const auto& [bytes, size] : faces) {
        const float pixels = std::round(size * scale_ * density_);
        const bool title = size > 30;
        add_font(bytes->empty() ? data_.regular : *bytes, pixels, title ? nullptr : ranges_.Data, false);
        if (title) continue;
        if (bytes != &data_.regular) add_font(data_.regular, pixels, ranges_.Data, true);
        add_font(data_.cjk, pixels, ranges_.Data, true);
    }
    io.FontGlobalScale = 1 / density_;
    io.Fonts->Build();
}

}  // namespace shrapnel::ui
