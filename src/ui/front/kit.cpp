#include "ui/front/kit.hpp"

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

ImVec2 Kit::place(const Anchor& anchor) const {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    return {std::round(screen.x * anchor.share.x + px(anchor.offset.x)),
            std::round(screen.y * anchor.share.y + px(anchor.offset.y))};
}

Panel Kit::panel(const char* id, const Anchor& anchor, Vec2f size, PanelStyle style) const {
    ImGuiWindowFlags flags =
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;
    if (size.y == 0) flags |= ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoScrollbar;
    if (style != PanelStyle::on_top)
        flags |= ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus;
    if (style == PanelStyle::overlay) flags |= ImGuiWindowFlags_NoInputs;
    ImGui::SetNextWindowPos(place(anchor), ImGuiCond_Always, {anchor.share.x, anchor.share.y});
    ImGui::SetNextWindowSize(px(size));
    ImGui::Begin(id, nullptr, flags);
    return {};
}

void Kit::text(std::string_view text, Color color, Font font) {
    theme_.need_glyphs(text);
    push_font(font);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextUnformatted(start_of(text), end_of(text));
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void Kit::paragraph(std::string_view text, Color color, Font font) {
    ImGui::PushTextWrapPos();
    this->text(text, color, font);
    ImGui::PopTextWrapPos();
}

void Kit::centred(std::string_view text, Color color, Font font) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(ImGui::GetContentRegionAvail().x - measure(text, font).x, 0.0F) / 2);
    this->text(text, color, font);
}

void Kit::heading(std::string_view text) {
    this->text(text, ink::accent, Font::heading);
    ImGui::Separator();
    ImGui::Spacing();
}

ImVec2 Kit::measure(std::string_view text, Font font) {
    theme_.need_glyphs(text);
    push_font(font);
    const ImVec2 size = ImGui::CalcTextSize(start_of(text), end_of(text));
    ImGui::PopFont();
    return size;
}

ImVec2 Kit::stamp(std::string_view text, ImVec2 at, Vec2f share, Color color, Font font) {
    const ImVec2 size = measure(text, font);
    const auto draw = [&](float x, float y, Color shade) {
        ImGui::GetBackgroundDrawList()->AddText(
            theme_.font(font), size.y,
            {std::round(at.x - size.x * share.x + x), std::round(at.y - size.y * share.y + y)}, packed(shade),
            start_of(text), end_of(text));
    };
    const float rim = std::max(std::round(size.y / 20), 1.0F);
    for (const Vec2f side : {Vec2f{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}}) {
        draw(side.x * rim, side.y * rim, faded(ink::night, static_cast<float>(color.alpha) / 255));
    }
    draw(0, 0, color);
    return size;
}

void Kit::trooper(int color, float size) const {
    constexpr Vec2f cells{12, 13};
    const auto frame = static_cast<float>(static_cast<int>(ImGui::GetTime() * 5) % pose::idle.frames);
    const auto row = static_cast<float>(color);
    ImGui::Image(images_.players, px({size, size}), {frame / cells.x, row / cells.y},
                 {(frame + 1) / cells.x, (row + 1) / cells.y});
}

void Kit::logo(const Anchor& anchor, float zoom) const {
    const Vec2f half = Vec2f::of(logo_size) * (std::max(std::round(px(zoom)), 1.0F) / 2);
    const ImVec2 centre = place(anchor);
    ImGui::GetBackgroundDrawList()->AddImage(images_.logo, {centre.x - half.x, centre.y - half.y},
                                             {centre.x + half.x, centre.y + half.y});
}

bool Kit::button(const char* label, float width) const {
    return ImGui::Button(label, {width < 0 ? -FLT_MIN : px(width), 0});
}

bool Kit::main_button(const char* label, float width) const {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(ink::night));
    ImGui::PushStyleColor(ImGuiCol_Button, packed(ink::accent));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(Color::rgb(0xffc066)));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, packed(Color::rgb(0xe8842a)));
    push_font(Font::heading);
    const bool pressed = button(label, width);
    ImGui::PopFont();
    ImGui::PopStyleColor(4);
    return pressed;
}

bool Kit::field(const char* id, const char* hint, std::string& text, std::size_t max_bytes,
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

void Kit::label(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    this->text(text, ink::dim);
    ImGui::SameLine(px(116));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool Kit::text_setting(const char* variable, const char* hint, ImGuiInputTextFlags flags) {
    std::string text = value(variable);
    const bool entered = field(variable, hint, text, protocol::max_password_bytes, flags);
    if (text != value(variable)) run({"set", variable, text});
    return entered;
}

void Kit::slider_setting(const char* variable, int min, int max, const char* format, const char* zero) {
    auto number = static_cast<int>(parse_integer(value(variable)).value_or(0));
    ImGui::PushID(variable);
    if (ImGui::SliderInt("##slider", &number, min, max, number == 0 ? zero : format,
                         ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat)) {
        run({"set", variable, std::to_string(number)});
    }
    ImGui::PopID();
}

void Kit::check_setting(const char* label, const char* variable) {
    if (bool on = value(variable) == "1"; ImGui::Checkbox(label, &on)) run({"set", variable, on ? "1" : "0"});
}

bool Kit::row(int index, std::string_view text, bool selected) {
    const float left = ImGui::GetCursorPosX();
    ImGui::PushID(index);
    const bool picked = ImGui::Selectable("##row", selected);
    ImGui::PopID();
    ImGui::SameLine(left);
    this->text(text);
    return picked;
}

std::optional<std::string> Kit::combo(const char* id, const std::string& current,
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
