#include "ui/screens/menus/mode_cards.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::ui {
namespace {

using game::ModeId;

struct TaglineRow {
    ModeId id{};
    const char* text = nullptr;  // A card has room for about 36 characters.
};

constexpr game::Table<TaglineRow> tagline_table{{
    {ModeId::dm, "Everyone against everyone."},
    {ModeId::tdm, "Red against blue. Most frags wins."},
    {ModeId::coop, "Hold out together, wave after wave."},
    {ModeId::ball, "No guns. Just kick it into their goal."},
    {ModeId::campaign, "Blast through levels and bosses."},
    {ModeId::ctf, "Steal their flag. Guard your own."},
}};
static_assert(game::has_one_row_each(tagline_table), "each ModeId needs one row, in the order of the enum");

constexpr int cards_per_row = 3;
constexpr Vec2f card_size{312, 204};
constexpr Vec2f grid_gap{12, 8};
constexpr float card_picture_height = 154;

ImVec2 inside_card(const Widgets& widgets, ImVec2 corner, Vec2f offset) {
    return {corner.x + std::round(widgets.px(offset.x)), corner.y + std::round(widgets.px(offset.y))};
}

void draw_campaign_badge(Widgets& widgets, ImVec2 corner) {
    const std::span<const game::Run> runs = widgets.model.saved_runs;
    const std::string text =
        runs.empty() ? "START HERE" : fmt::format("CONTINUE AT LEVEL {}", runs.front().level + 1);
    const float width = widgets.measure(text, Font::small).x / widgets.px(1) + 20;
    const float left = card_size.x - width;
    ImGui::GetWindowDrawList()->AddRectFilled(inside_card(widgets, corner, {left, 0}),
                                              inside_card(widgets, corner, {card_size.x, 24}),
                                              packed(colors::accent));
    ImGui::SetCursorScreenPos(inside_card(widgets, corner, {left + 10, 5}));
    widgets.text(text, colors::night, Font::small);
}

void draw_card_caption(Widgets& widgets, const game::ModeRow& mode, ImVec2 corner, bool hovered) {
    const bool featured = is_campaign(mode.id);
    const Color plain = hovered ? colors::edge : colors::panel;
    ImGui::GetWindowDrawList()->AddRectFilled(inside_card(widgets, corner, {0, card_picture_height}),
                                              inside_card(widgets, corner, card_size),
                                              packed(featured ? colors::accent : plain));
    ImGui::SetCursorScreenPos(inside_card(widgets, corner, {12, card_picture_height + 4}));
    widgets.text(mode.title, featured ? colors::night : colors::text, Font::heading);
    ImGui::SetCursorScreenPos(inside_card(widgets, corner, {12, card_picture_height + 27}));
    const Color line = hovered ? colors::text : colors::dim;
    widgets.text(tagline_of(mode.id), featured ? colors::night : line);
}

// Returns true if it was pressed.
bool draw_mode_card(Widgets& widgets, const game::ModeRow& mode, ImVec2 corner, bool focused) {
    ImGui::SetCursorScreenPos(corner);
    const bool pressed = ImGui::InvisibleButton(mode.name, widgets.px(card_size));
    if (focused) ImGui::SetItemDefaultFocus();
    // With a gamepad or the keyboard, the item that has the focus counts as hovered.
    const bool hovered = ImGui::IsItemHovered();
    draw_mode_picture(widgets, mode.id, corner, {card_size.x, card_picture_height});
    draw_card_caption(widgets, mode, corner, hovered);
    const bool featured = is_campaign(mode.id);
    if (featured) draw_campaign_badge(widgets, corner);
    const Color resting = featured ? colors::accent : colors::edge;
    ImGui::GetWindowDrawList()->AddRect(corner, inside_card(widgets, corner, card_size),
                                        packed(hovered ? colors::text : resting), 0, 0,
                                        std::round(widgets.px(hovered || featured ? 3.0F : 1.0F)));
    return pressed;
}

}  // namespace

const game::ModeRow* draw_mode_cards(Widgets& widgets, float top, ModeId focused) {
    constexpr float left = -(cards_per_row * (card_size.x + grid_gap.x) - grid_gap.x) / 2;
    auto modes = game::all_modes;
    std::ranges::stable_partition(modes, game::is_campaign);
    const game::ModeRow* pressed = nullptr;
    int index = 0;
    for (const ModeId mode : modes) {
        const Vec2f cell = Vec2f::of(Point{index % cards_per_row, index / cards_per_row});
        const Vec2f offset{left + cell.x * (card_size.x + grid_gap.x),
                           top + cell.y * (card_size.y + grid_gap.y)};
        if (draw_mode_card(widgets, row_of(mode), widgets.place({middle, offset}), mode == focused))
            pressed = &row_of(mode);
        ++index;
    }
    return pressed;
}

void draw_mode_picture(const Widgets& widgets, ModeId mode, ImVec2 corner, Vec2f size) {
    constexpr Point picture{160, 90};
    constexpr float zoom = 2;
    constexpr Point sheet = sheet_sizes[game::index_of(Sheet::modes)];
    constexpr int columns = sheet.x / picture.x;
    const int index = static_cast<int>(mode);
    const Vec2f shown = size * (1 / zoom);
    // Less is cut from the top, where the figures' heads are.
    const Vec2f spare = Vec2f::of(picture) - shown;
    const Vec2f cut{std::floor(spare.x / 2), std::floor(spare.y / 3)};
    const Vec2f first = Vec2f::of(Point{index % columns * picture.x, index / columns * picture.y}) + cut;
    const Vec2f whole = Vec2f::of(sheet);
    ImGui::GetWindowDrawList()->AddImage(widgets.model.mode_pictures, corner,
                                         inside_card(widgets, corner, size),
                                         {first.x / whole.x, first.y / whole.y},
                                         {(first.x + shown.x) / whole.x, (first.y + shown.y) / whole.y});
}

const char* tagline_of(ModeId mode) {
    return tagline_table[index_of(mode)].text;
}

}  // namespace shrapnel::ui
