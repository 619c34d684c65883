#include "ui/screens/campaign/held_upgrades.hpp"

#include <algorithm>

#include "ui/screens/match/hud_parts.hpp"

namespace shrapnel::ui {
namespace {

constexpr float upgrade_row_height = 48;
constexpr int upgrade_columns = 3;

std::vector<game::Perk> perks_held(const game::Perks& perks) {
    std::vector<game::Perk> held;
    std::ranges::copy_if(game::all_perks, std::back_inserter(held),
                         [&](game::Perk perk) { return perks.level(perk) > 0; });
    return held;
}

// A second wind that has been spent is greyed out until the next level.
void draw_held_icon(Widgets& widgets, const game::Perks& perks, game::Perk perk, ImVec2 centre) {
    const bool spent = perk == game::Perk::second_wind && perks.winded;
    widgets.sized_icon(sprite::of_perk(perk), centre, 32, spent ? colors::edge : Color{});
    const ImVec2 corner{centre.x + widgets.px(12), centre.y + widgets.px(11)};
    ImGui::GetBackgroundDrawList()->AddCircleFilled(corner, widgets.px(7.5F), packed(colors::night));
    widgets.outlined_text(std::to_string(perks.level(perk)), corner, middle, colors::text, Font::small);
}

// `left` is the middle of the entry's left edge, and `width` is in layout pixels.
void draw_upgrade_entry(Widgets& widgets, const game::Perks& perks, game::Perk perk,
                        const game::Tuning& tuning, ImVec2 left, float width) {
    draw_held_icon(widgets, perks, perk, {left.x + widgets.px(18), left.y});
    const float text_width = widgets.px(width - 48);
    const std::string effect = perk_effect(tuning, perk, perks.level(perk));
    const auto [first, second] = in_two_lines(widgets, effect, Font::small, text_width);
    const auto write = [&, top = second.empty() ? -7.0F : -14.0F](std::string_view text, float y,
                                                                  Color color) {
        widgets.outlined_text(text, {left.x + widgets.px(42), left.y + widgets.px(top + y)}, {0, 0.5F}, color,
                              Font::small, text_width);
    };
    write(row_of(perk).title, 0, colors::text);
    write(first, 14, colors::dim);
    if (!second.empty()) write(second, 28, colors::dim);
}

}  // namespace

// A twin barrel's number is what each shot keeps of its damage, which is the same at every level.
std::string perk_effect(const game::Tuning& tuning, game::Perk perk, std::int32_t level) {
    return fmt::format(fmt::runtime(row_of(perk).effect),
                       tuning.of(perk) * (perk == game::Perk::twin ? 1 : level));
}

bool holds_upgrades(const game::Perks& perks) {
    return !perks_held(perks).empty();
}

// A narrow screen has no room beside the weapons, so there the icons go above them.
void draw_upgrade_icons(Widgets& widgets, const game::Perks& perks) {
    constexpr float pitch = 38;
    const Vec2f first = widgets.is_narrow() ? Vec2f{36, -98} : Vec2f{532, -39};
    const float spare = widgets.room().x - first.x - (widgets.model.input.touch ? 240.0F : 70.0F);
    const int columns = std::max(static_cast<int>(spare / pitch) + 1, 1);
    int index = 0;
    for (const game::Perk perk : perks_held(perks)) {
        const Vec2f offset = Vec2f::of(Point{index % columns, -index / columns}) * pitch;
        draw_held_icon(widgets, perks, perk, widgets.place({{0, 1}, first + offset}));
        ++index;
    }
}

float upgrade_list_height(const game::Perks& perks) {
    const auto rows = (std::ssize(perks_held(perks)) + upgrade_columns - 1) / upgrade_columns;
    return upgrade_row_height * static_cast<float>(rows) + 24;
}

void draw_upgrade_list(Widgets& widgets, const game::Perks& perks, const game::Tuning& tuning, float height) {
    const std::vector<game::Perk> held = perks_held(perks);
    const auto count = static_cast<int>(held.size());
    const int max_rows = static_cast<int>((height - 24) / upgrade_row_height);
    if (count == 0 || max_rows < 1) return;
    const int columns = std::max(std::min(count, widgets.is_narrow() ? 2 : upgrade_columns),
                                 (count + max_rows - 1) / max_rows);
    const int rows = (count + columns - 1) / columns;
    const float width = std::min((widgets.room().x - 40) / static_cast<float>(columns), 350.0F);
    const Vec2f size{width * static_cast<float>(columns), upgrade_row_height * static_cast<float>(rows) + 8};
    const Vec2f corner{-size.x / 2, -size.y - 14};
    widgets.text_background(widgets.place({{0.5F, 1}, corner}), widgets.px(size), {});
    for (int index = 0; index < count; ++index) {
        const Vec2f cell = Vec2f::of(Point{index % columns, index / columns});
        const Vec2f left = corner + Vec2f{cell.x * width, (cell.y + 0.5F) * upgrade_row_height + 4};
        draw_upgrade_entry(widgets, perks, held[index], tuning, widgets.place({{0.5F, 1}, left}), width);
    }
}

}  // namespace shrapnel::ui
