#include "ui/screens/widgets.hpp"

#include <algorithm>
#include <cmath>

#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

const char* end_of(std::string_view text) {
    return std::to_address(text.end());
}
const char* start_of(std::string_view text) {
    return std::to_address(text.begin());
}

}  // namespace

Color name_color(int suit) {
    const Color color = suit_colors[suit];
    const auto lighter = [](std::uint8_t part) { return static_cast<std::uint8_t>(part + (255 - part) / 3); };
    return {lighter(color.red), lighter(color.green), lighter(color.blue)};
}

ImVec2 Widgets::place(const Anchor& anchor) const {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    return {std::round(screen.x * anchor.share.x + px(anchor.offset.x)),
            std::round(screen.y * anchor.share.y + px(anchor.offset.y))};
}

Vec2f Widgets::room() const {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return Vec2f{size.x, size.y} * (1 / px(1));
}

void Widgets::report_item(std::string_view text) const {
    if (!model.on_text || !ImGui::IsItemVisible()) return;
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    model.on_text(text, {(low.x + high.x) / 2, (low.y + high.y) / 2});
}

Panel Widgets::panel(const char* id, const Anchor& anchor, Vec2f size, PanelStyle style) const {
    if (style == PanelStyle::part) {
        const ImVec2 at = place(anchor);
        ImGui::SetCursorScreenPos(
            {std::round(at.x - px(size.x * anchor.share.x)), std::round(at.y - px(size.y * anchor.share.y))});
        ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(colors::panel));
        ImGui::BeginChild(id, px(size), true, ImGuiWindowFlags_NavFlattened);
        ImGui::PopStyleColor();
        return Panel{true};
    }
    ImGuiWindowFlags flags =
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;
    if (size.y == 0) flags |= ImGuiWindowFlags_AlwaysAutoResize;
    if (style == PanelStyle::screen) {
        flags |= ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                 ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    } else {
        const auto spare = [](float whole, float share, float offset) {
            constexpr float margin = 8;
            return whole - std::abs(offset) * (share == 0.5F ? 2.0F : 1.0F) - 2 * margin;
        };
        ImGui::SetNextWindowSizeConstraints({}, px({spare(room().x, anchor.share.x, anchor.offset.x),
                                                    spare(room().y, anchor.share.y, anchor.offset.y)}));
    }
    if (style == PanelStyle::overlay) {
        flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing |
                 ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar;
    }
    if (style == PanelStyle::aside) flags |= ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav;
    ImGui::SetNextWindowPos(place(anchor), ImGuiCond_Always, {anchor.share.x, anchor.share.y});
    ImGui::SetNextWindowSize(px(size));
    const bool bare = style == PanelStyle::screen;
    if (bare) ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin(id, nullptr, flags);
    if (bare) ImGui::PopStyleVar();
    return Panel{false};
}

Panel Widgets::screen(const char* id) const {
    return panel(id, {}, room(), PanelStyle::screen);
}

void Widgets::begin_area(const char* id, ImVec2 size) {
    ImGui::BeginChild(id, size, false, ImGuiWindowFlags_NavFlattened);
}

void Widgets::text(std::string_view text, Color color, Font font) {
    theme_.need_glyphs(text);
    push_font(font);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextUnformatted(start_of(text), end_of(text));
    ImGui::PopStyleColor();
    ImGui::PopFont();
    report_item(text);
}

void Widgets::paragraph(std::string_view text, Color color, Font font) {
    ImGui::PushTextWrapPos();
    this->text(text, color, font);
    ImGui::PopTextWrapPos();
}

void Widgets::centred(std::string_view text, Color color, Font font) {
    const float spare = ImGui::GetContentRegionAvail().x - measure(text, font).x;
    if (spare < 0) {
        paragraph(text, color, font);
        return;
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare / 2);
    this->text(text, color, font);
}

void Widgets::heading(std::string_view text) {
    paragraph(text, colors::accent, Font::heading);
    ImGui::Separator();
    ImGui::Spacing();
}

ImVec2 Widgets::measure(std::string_view text, Font font) {
    theme_.need_glyphs(text);
    push_font(font);
    const ImVec2 size = ImGui::CalcTextSize(start_of(text), end_of(text));
    ImGui::PopFont();
    return size;
}

ImVec2 Widgets::outlined_text(std::string_view text, ImVec2 at, Vec2f share, Color color, Font font,
                              float max_width) {
    ImVec2 size = measure(text, font);
    const float rim = std::max(std::round(size.y / 20), 1.0F);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float margin = rim + px(2);
    if (const float fit = std::min(screen.x - 2 * margin, max_width) / std::max(size.x, 1.0F); fit < 1)
        size = {size.x * fit, size.y * fit};
    const auto inside = [&](float start, float length, float whole) {
        return std::round(std::max(std::min(start, whole - length - margin), margin));
    };
    const ImVec2 corner{inside(at.x - size.x * share.x, size.x, screen.x),
                        inside(at.y - size.y * share.y, size.y, screen.y)};
    const auto draw = [&](float x, float y, Color shade) {
        ImGui::GetBackgroundDrawList()->AddText(theme_.font(font), size.y, {corner.x + x, corner.y + y},
                                                packed(shade), start_of(text), end_of(text));
    };
    if (model.on_text) model.on_text(text, {corner.x + size.x / 2, corner.y + size.y / 2});
    for (const Vec2f side : {Vec2f{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}}) {
        draw(side.x * rim, side.y * rim, faded(colors::night, static_cast<float>(color.alpha) / 255));
    }
    draw(0, 0, color);
    return size;
}

void Widgets::text_background(ImVec2 at, ImVec2 size, Vec2f share, float opacity) const {
    const ImVec2 corner{at.x - size.x * share.x, at.y - size.y * share.y};
    ImGui::GetBackgroundDrawList()->AddRectFilled({corner.x - px(8), corner.y - px(2)},
                                                  {corner.x + size.x + px(8), corner.y + size.y + px(2)},
                                                  packed(faded(faded(colors::night, 0.78F), opacity)));
}

// An image is scaled by a whole number, so that its pixels stay crisp.
float Widgets::whole_zoom(float zoom) const {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    return std::max(std::round(px(zoom) * density), 1.0F) / density;
}

void Widgets::add_image(ImDrawList& list, Sheet sheet, const Rect& source, ImVec2 centre, float zoom) const {
    const Vec2f size = Vec2f::of(source.size) * whole_zoom(zoom);
    add_image(list, sheet, source, {centre.x - size.x / 2, centre.y - size.y / 2}, {size.x, size.y}, {});
}

void Widgets::add_image(ImDrawList& list, Sheet sheet, const Rect& source, ImVec2 corner, ImVec2 size,
                        Color tint) const {
    const Vec2f whole = Vec2f::of(sheet_sizes[game::index_of(sheet)]);
    const auto share = [&](Point place) {
        return ImVec2{Vec2f::of(place).x / whole.x, Vec2f::of(place).y / whole.y};
    };
    list.AddImage(images_[game::index_of(sheet)], corner, {corner.x + size.x, corner.y + size.y},
                  share(source.corner), share(source.corner + source.size), packed(tint));
}

void Widgets::sized_icon(const Strip& strip, ImVec2 centre, float side, Color tint) const {
    const float size = std::round(px(side));
    add_image(*ImGui::GetBackgroundDrawList(), strip.sheet, strip.cell(),
              {std::round(centre.x - size / 2), std::round(centre.y - size / 2)}, {size, size}, tint);
}

void Widgets::icon(const Strip& strip, ImVec2 centre, float zoom) const {
    add_image(*ImGui::GetBackgroundDrawList(), strip.sheet, strip.cell(), centre, zoom);
}

void Widgets::player_icon(int color, float size) const {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(px({size, size}));
    add_image(*ImGui::GetWindowDrawList(), Sheet::players,
              pose::idle.in_row(color).cell(static_cast<int>(ImGui::GetTime() * 5)),
              {corner.x + px(size / 2), corner.y + px(size / 2)}, size / 32);
}

// Rounding the zoom up can make the logo larger than its place, so it is moved to stay inside the window.
void Widgets::logo(const Anchor& anchor, float zoom) const {
    const Point size = sheet_sizes[game::index_of(Sheet::logo)];
    const Vec2f half = Vec2f::of(size) * (whole_zoom(zoom) / 2);
    const ImVec2 centre = place(anchor);
    add_image(*ImGui::GetBackgroundDrawList(), Sheet::logo, {{}, size},
              {std::max(centre.x, half.x + std::round(px(8))), std::max(centre.y, half.y)}, zoom);
}

bool Widgets::button(const char* label, float width) const {
    const bool pressed = ImGui::Button(label, {width < 0 ? -FLT_MIN : px(width), 0});
    report_item(label);
    return pressed;
}

bool Widgets::danger_button(const char* label, float width) const {
    ImGui::PushStyleColor(ImGuiCol_Button, packed(Color::rgb(0xa8322e)));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(Color::rgb(0xcc443c)));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, packed(Color::rgb(0x8a2826)));
    const bool pressed = button(label, width);
    ImGui::PopStyleColor(3);
    return pressed;
}

bool Widgets::main_button(const char* label, float width, Font font) const {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(colors::night));
    ImGui::PushStyleColor(ImGuiCol_Button, packed(colors::accent));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(Color::rgb(0xffc066)));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, packed(Color::rgb(0xe8842a)));
    push_font(font);
    const bool pressed = button(label, width);
    ImGui::PopFont();
    ImGui::PopStyleColor(4);
    return pressed;
}

bool Widgets::field(const char* id, const char* hint, std::string& text, std::size_t max_bytes,
                    ImGuiInputTextFlags flags, ImGuiInputTextCallback callback, void* data) {
    theme_.need_glyphs(text);
    std::string buffer = text;
    buffer.resize(std::max(max_bytes, text.size()) + 1);
    ImGui::PushID(id);
    ImGui::InputTextWithHint("##field", hint, buffer.data(), buffer.size(), flags, callback, data);
    ImGui::PopID();
    report_item(hint);
    text = buffer.substr(0, buffer.find('\0'));
    return ImGui::IsItemDeactivated() &&
           (model.input.pressed.has(Key::enter) || model.input.pressed.has(Key::keypad_enter));
}

void Widgets::label(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    this->text(text, colors::dim);
    ImGui::SameLine();
    ImGui::SetCursorPosX(px(116));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool Widgets::text_setting(const char* variable, const char* hint, ImGuiInputTextFlags flags) {
    std::string text = value(variable);
    const bool entered = field(variable, hint, text, client::max_password_bytes, flags);
    if (text != value(variable)) run({"set", variable, text});
    return entered;
}

void Widgets::slider_setting(const char* variable, int min, int max,
                             const std::function<std::string(int)>& describe) {
    auto number = static_cast<int>(parse_integer(value(variable)).value_or(0));
    ImGui::PushID(variable);
    const std::string description = describe(number);
    std::string format;  // ImGui takes the slider's text as a printf format.
    for (const char letter : description) format.append(letter == '%' ? 2 : 1, letter);
    if (ImGui::SliderInt(
            "##slider", &number, min, max, format.c_str(),
            ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput)) {
        run({"set", variable, std::to_string(number)});
    }
    report_item(description);
    ImGui::PopID();
}

void Widgets::check_setting(const char* label, const char* variable) {
    if (bool on = value(variable) == "1"; ImGui::Checkbox(label, &on)) run({"set", variable, on ? "1" : "0"});
}

bool Widgets::row(int index, std::string_view text, bool selected) {
    const float left = ImGui::GetCursorPosX();
    ImGui::PushID(index);
    const bool picked = ImGui::Selectable("##row", selected);
    ImGui::PopID();
    ImGui::SameLine(left);
    this->text(text);
    return picked;
}

bool Widgets::begin_combo(const char* id, const std::string& current) {
    theme_.need_glyphs(current);
    if (!ImGui::BeginCombo(id, current.c_str())) {
        report_item(current);
        return false;
    }
    output_.dropdown_open = true;
    if (model.input.pressed.has(Key::escape) || model.input.pressed.has(Key::pad_start))
        ImGui::CloseCurrentPopup();
    return true;
}

std::optional<std::string> Widgets::combo(const char* id, const std::string& current,
                                          const std::vector<std::string>& choices) {
    std::optional<std::string> picked;
    if (!begin_combo(id, current)) return picked;
    int index = 0;
    for (const std::string& choice : choices) {
        if (row(index++, choice, choice == current)) picked = choice;
    }
    ImGui::EndCombo();
    return picked;
}

}  // namespace shrapnel::ui
