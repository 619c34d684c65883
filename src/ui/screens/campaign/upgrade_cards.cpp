#include "ui/screens/campaign/upgrade_cards.hpp"

#include <algorithm>

#include "game/campaign/areas.hpp"
#include "ui/screens/campaign/held_upgrades.hpp"
#include "ui/screens/campaign/level_status.hpp"
#include "ui/screens/match/hud.hpp"
#include "ui/screens/match/hud_parts.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

// In layout pixels. The rows are measured down from the card's top.
struct CardLayout {
    Anchor top;  // Of the middle card.
    Vec2f size;
    float icon_size = 0;
    float icon_row = 0;
    float title_row = 0;
    float effect_row = 0;
    float key_row = 0;
};

constexpr float card_gap = 16;

std::string card_key(const Widgets& widgets, int place) {
    constexpr std::array buttons{Key::pad_left, Key::pad_up, Key::pad_right};
    if (widgets.model.input.touch) return "Tap";
    return widgets.model.input.gamepad ? widgets.model.key_label(buttons[place])
                                       : fmt::format("Click or press {}", place + 1);
}

// `row` is measured down from the card's top, and `across` from its middle.
ImVec2 on_card(const Widgets& widgets, const CardLayout& layout, int place, float row, float across = 0) {
    const float centre = (layout.size.x + card_gap) * static_cast<float>(place - 1);
    return widgets.place({layout.top.share, layout.top.offset + Vec2f{centre + across, row}});
}

void draw_effect(Widgets& widgets, std::string_view effect, ImVec2 centre, float width) {
    const auto [first, second] = in_two_lines(widgets, effect, Font::regular, width);
    widgets.outlined_text(first, centre, {0.5F, second.empty() ? 0.5F : 1.05F}, colors::good, Font::regular,
                          width);
    if (!second.empty())
        widgets.outlined_text(second, centre, {0.5F, -0.05F}, colors::good, Font::regular, width);
}

// A card is translucent, because in co-op the player may walk beneath it.
void draw_card(Widgets& widgets, const CardLayout& layout, int place, game::Perk perk,
               const game::Tuning& tuning) {
    const auto at = [&](float row, float across = 0) { return on_card(widgets, layout, place, row, across); };
    const HudTarget card{.low = at(0, -layout.size.x / 2),
                         .high = at(layout.size.y, layout.size.x / 2),
                         .click = {.upgrade = static_cast<std::uint8_t>(place + 1)}};
    widgets.add_hud_target(card);
    const bool hovered = !widgets.model.input.gamepad && card.contains(ImGui::GetIO().MousePos);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(card.low, card.high, packed(faded(hovered ? colors::edge : colors::field, 0.88F)));
    list.AddRectFilled(at(layout.key_row - 12, -layout.size.x / 2), card.high,
                       packed(faded(colors::night, 0.6F)));
    draw_frame(card.low, card.high, widgets.px(2), hovered ? colors::text : colors::accent);
    const float width = widgets.px(layout.size.x - 20);
    widgets.sized_icon(sprite::of_perk(perk), at(layout.icon_row), layout.icon_size);
    widgets.outlined_text(row_of(perk).title, at(layout.title_row), middle, colors::text, Font::heading,
                          width);
    draw_effect(widgets, perk_effect(tuning, perk, 1), at(layout.effect_row), width);
    widgets.outlined_text(card_key(widgets, place), at(layout.key_row), middle, colors::accent, Font::small,
                          width);
}

// One pip for each level that the perk has: those held, the one on offer, and the rest.
void draw_card_level(Widgets& widgets, const CardLayout& layout, int place, game::Perk perk,
                     std::int32_t held) {
    const int most = row_of(perk).most;
    for (int pip = 0; pip < most; ++pip) {
        Color color = pip < held ? colors::accent : colors::night;
        if (pip == held) color = colors::text;
        draw_box(on_card(widgets, layout, place, layout.key_row - 46,
                         static_cast<float>(24 * pip - 12 * most + 3)),
                 widgets.px({18, 6}), color, 0);
    }
    widgets.outlined_text(held == 0 ? "New" : fmt::format("You have level {} of {}", held, most),
                          on_card(widgets, layout, place, layout.key_row - 27), middle, colors::dim,
                          Font::small, widgets.px(layout.size.x - 20));
}

// A low screen gets cards with a smaller icon, and a narrow one gets narrower cards. They move up as the list
// of upgrades below them grows.
CardLayout large_cards(const Widgets& widgets, const game::Perks& perks) {
    const bool low = widgets.room().y < 560;
    const float icon = low ? 32 : 96;
    const float free_height = widgets.room().y - upgrade_list_height(perks) - icon - 176;
    return {.top = {top_centre, {0, std::max(free_height / 2 + 40, 100.0F)}},
            .size = {std::min((widgets.room().x - 4 * card_gap) / 3, 264.0F), icon + 176},
            .icon_size = icon,
            .icon_row = 18 + icon / 2,
            .title_row = icon + 42,
            .effect_row = icon + 82,
            .key_row = icon + 163};
}

std::string upgrade_task(const Model& model, const client::MatchView& match, const game::Run& run,
                         bool choosing) {
    std::string task = choosing ? "Choose an upgrade" : "Travelling on";
    if (!choosing && run.awaited > 0)
        task = fmt::format("Waiting for {} to choose", counted(run.awaited, "player"));
    if (run.deadline && run.awaited > 0)
        task += fmt::format("  •  {} s", seconds_until(model, match, *run.deadline));
    return task;
}

// The crosshair is part of the world's picture, which the screen has covered.
void redraw_crosshair(const Widgets& widgets) {
    const Model& model = widgets.model;
    if (!model.demo && !model.input.gamepad && !model.input.touch && *model.settings.crosshair &&
        ImGui::IsMousePosValid())
        widgets.icon(sprite::crosshair, ImGui::GetIO().MousePos, 2);
}

}  // namespace

void draw_wave_upgrades(Widgets& widgets, const client::LobbyState& lobby, const game::Tuning& tuning) {
    const CardLayout layout{.top = {{0.5F, 1}, {0, -196}},
                            .size = {std::min((widgets.room().x - 4 * card_gap) / 3, 192.0F), 112},
                            .icon_size = 32,
                            .icon_row = 22,
                            .title_row = 52,
                            .effect_row = 74,
                            .key_row = 100};
    widgets.outlined_text("CHOOSE AN UPGRADE", on_card(widgets, layout, 1, -14), middle, colors::text,
                          Font::small);
    for (int place = 0; place < std::ssize(lobby.progress.offer); ++place)
        draw_card(widgets, layout, place, lobby.progress.offer[place], tuning);
}

void draw_upgrade_screen(Widgets& widgets, const client::MatchView& match, const game::Run& run,
                         const client::Scene& scene) {
    const game::Perks& perks = scene.perks;
    const CardLayout layout = large_cards(widgets, perks);
    dim_screen(0.72F);
    widgets.outlined_text(
        fmt::format("{} {} cleared", game::area_of(run.level).title, level_number(run.level)),
        on_card(widgets, layout, 1, -72), middle, colors::accent, Font::title);
    widgets.outlined_text(upgrade_task(widgets.model, match, run, perks.may_choose),
                          on_card(widgets, layout, 1, -30), middle, colors::text, Font::heading);
    if (perks.may_choose) {
        for (int place = 0; place < std::ssize(perks.offer); ++place) {
            const game::Perk perk = perks.offer[place];
            draw_card(widgets, layout, place, perk, match.tuning);
            draw_card_level(widgets, layout, place, perk, perks.level(perk));
        }
    } else {
        const std::int32_t next = run.level + 1;
        widgets.sized_icon(sprite::open_exit.frame(static_cast<int>(ImGui::GetTime() * 12)),
                           on_card(widgets, layout, 1, layout.size.y / 2 - 24), 2 * layout.icon_size);
        widgets.outlined_text(fmt::format("Next: {} {}", game::area_of(next).title, level_number(next)),
                              on_card(widgets, layout, 1, layout.size.y - 40), middle, exit_color,
                              Font::heading);
    }
    draw_upgrade_list(widgets, perks, match.tuning,
                      widgets.room().y - layout.top.offset.y - layout.size.y - 6);
    redraw_crosshair(widgets);
}

}  // namespace shrapnel::ui
