#include "ui/screens/widgets.hpp"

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
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse;
    if (size.y == 0) flags |= ImGuiWindowFlags_AlwaysAutoResize;
    if (style == PanelStyle::screen)
        flags |= ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus;
    if (style == PanelStyle::overlay) {
        flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing |
                 ImGuiWindowFlags_NoBringToFrontOnFocus;
    }
    ImGui::SetNextWindowPos(place(anchor), ImGuiCond_Always, {anchor.share.x, anchor.share.y});
    ImGui::SetNextWindowSize(px(size));
    ImGui::Begin(id, nullptr, flags);
    return Panel{false};
}

Panel Widgets::screen(const char* id) const {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return panel(id, {}, Vec2f{size.x, size.y} * (1 / px(1)), PanelStyle::screen);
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
}

void Widgets::paragraph(std::string_view text, Color color, Font font) {
    ImGui::PushTextWrapPos();
    this->text(text, color, font);
    ImGui::PopTextWrapPos();
}

void Widgets::centred(std::string_view text, Color color, Font font) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(ImGui::GetContentRegionAvail().x - measure(text, font).x, 0.0F) / 2);
    this->text(text, color, font);
}

void Widgets::heading(std::string_view text) {
    this->text(text, colors::accent, Font::heading);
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

ImVec2 Widgets::outlined_text(std::string_view text, ImVec2 at, Vec2f share, Color color, Font font) {
    const ImVec2 size = measure(text, font);
    const auto draw = [&](float x, float y, Color shade) {
        ImGui::GetBackgroundDrawList()->AddText(
            theme_.font(font), size.y,
            {std::round(at.x - size.x * share.x + x), std::round(at.y - size.y * share.y + y)}, packed(shade),
            start_of(text), end_of(text));
    };
    const float rim = std::max(std::round(size.y / 20), 1.0F);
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

// The image is scaled by a whole number, so that its pixels stay crisp.
void Widgets::add_image(ImDrawList& list, Sheet sheet, const Rect& source, ImVec2 centre, float zoom) const {
    const Vec2f half = Vec2f::of(source.size) * (std::max(std::round(px(zoom)), 1.0F) / 2);
    const Vec2f whole = Vec2f::of(sheet_sizes[game::index_of(sheet)]);
    const auto share = [&](Point place) {
        return ImVec2{Vec2f::of(place).x / whole.x, Vec2f::of(place).y / whole.y};
    };
    list.AddImage(images_[game::index_of(sheet)], {centre.x - half.x, centre.y - half.y},
                  {centre.x + half.x, centre.y + half.y}, share(source.corner),
                  share(source.corner + source.size));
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

void Widgets::logo(const Anchor& anchor, float zoom) const {
    add_image(*ImGui::GetBackgroundDrawList(), Sheet::logo, {{}, sheet_sizes[game::index_of(Sheet::logo)]},
              place(anchor), zoom);
}

bool Widgets::button(const char* label, float width) const {
    return ImGui::Button(label, {width < 0 ? -FLT_MIN : px(width), 0});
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

void Widgets::slider_setting(const char* variable, int min, int max, const char* format, const char* zero) {
    auto number = static_cast<int>(parse_integer(value(variable)).value_or(0));
    ImGui::PushID(variable);
    if (ImGui::SliderInt("##slider", &number, min, max, number == 0 ? zero : format,
                         ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat)) {
        run({"set", variable, std::to_string(number)});
    }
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

std::optional<std::string> Widgets::combo(const char* id, const std::string& current,
                                          const std::vector<std::string>& choices) {
    theme_.need_glyphs(current);
    std::optional<std::string> picked;
    if (!ImGui::BeginCombo(id, current.c_str())) return picked;
    int index = 0;
    for (const std::string& choice : choices) {
        if (row(index++, choice, choice == current)) picked = choice;
    }
    ImGui::EndCombo();
    return picked;
}

}  // namespace shrapnel::ui
