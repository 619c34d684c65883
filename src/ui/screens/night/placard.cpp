#include "ui/screens/night/placard.hpp"

#include <algorithm>

namespace shrapnel::ui {
namespace {

// Each row is five bits, with the highest on the left.
using BlockGlyph = std::array<std::uint8_t, 7>;
constexpr int block_glyph_width = 5;
constexpr std::string_view block_letters = "0123456789GOPAUSED";
constexpr std::array<BlockGlyph, block_letters.size()> block_glyphs{{
    {14, 27, 27, 27, 27, 27, 14},
    {6, 14, 6, 6, 6, 6, 15},
    {30, 3, 3, 14, 24, 24, 31},
    {30, 3, 3, 14, 3, 3, 30},
    {27, 27, 27, 31, 3, 3, 3},
    {31, 24, 24, 30, 3, 3, 30},
    {14, 24, 24, 30, 27, 27, 14},
    {31, 3, 3, 6, 12, 12, 12},
    {14, 27, 27, 14, 27, 27, 14},
    {14, 27, 27, 15, 3, 3, 14},
    {15, 24, 24, 27, 27, 27, 15},
    {14, 27, 27, 27, 27, 27, 14},
    {30, 27, 27, 30, 24, 24, 24},
    {14, 27, 27, 31, 27, 27, 27},
    {27, 27, 27, 27, 27, 27, 14},
    {15, 24, 24, 14, 3, 3, 30},
    {31, 24, 24, 30, 24, 24, 31},
    {30, 27, 27, 27, 27, 27, 30},
}};

// Calls `visit(cell)` for each square of the text.
void each_block(std::string_view text, const auto& visit) {
    int left = 0;
    for (const char letter : text) {
        const std::size_t glyph = block_letters.find(letter);
        for (int row = 0; glyph != std::string_view::npos && row < std::ssize(block_glyphs[glyph]); ++row) {
            for (int column = 0; column < block_glyph_width; ++column) {
                if ((block_glyphs[glyph][row] >> (block_glyph_width - 1 - column) & 1) != 0)
                    visit(Point{left + column, row});
            }
        }
        left += block_glyph_width + 1;
    }
}

}  // namespace

float Placard::width_of(std::string_view text, Font font) const {
    return widgets.measure(text, font).x / widgets.px(1);
}

void Placard::box(Vec2f corner, Vec2f size, Color fill) const {
    ImGui::GetBackgroundDrawList()->AddRectFilled(at(corner), at(corner + size), shade(fill));
}

void Placard::frame(Vec2f corner, Vec2f size, Color color, float thickness) const {
    ImGui::GetBackgroundDrawList()->AddRect(at(corner), at(corner + size), shade(color), 0, 0,
                                            std::max(widgets.px(thickness), 1.0F));
}

void Placard::panel(Vec2f size, std::string_view title) const {
    box({}, size, colors::panel);
    frame({}, size, colors::edge);
    if (!title.empty()) text(title, {12, title_height / 2 + 1}, left_middle, colors::accent, Font::small);
}

void Placard::band(Vec2f centre, Vec2f size, Color color) const {
    const Vec2f half{std::min(size.x, widgets.room().x) / 2, size.y / 2};
    const ImU32 full = shade(color);
    const ImU32 clear = packed(faded(color, 0));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Vec2f core{half.x * 0.4F, half.y};
    list.AddRectFilledMultiColor(at(centre - half), at(centre + Vec2f{-core.x, core.y}), clear, full, full,
                                 clear);
    list.AddRectFilled(at(centre - core), at(centre + core), full);
    list.AddRectFilledMultiColor(at(centre + Vec2f{core.x, -core.y}), at(centre + half), full, clear, clear,
                                 full);
}

void Placard::text(std::string_view text, Vec2f place, Vec2f share, Color color, Font font,
                   float max_width) const {
    widgets.outlined_text(text, at(place), share, faded(color, opacity_), font, widgets.px(max_width));
}

void Placard::icon(const Strip& strip, Vec2f centre, float side, Color tint) const {
    widgets.sized_icon(strip, at(centre), side, faded(tint, opacity_));
}

void Placard::player(int suit, Vec2f centre, float side) const {
    icon(pose::idle.in_row(suit).frame(static_cast<int>(ImGui::GetTime() * 5)), centre, side);
}

void Placard::block_text(std::string_view text, Vec2f centre, float square, Color color) const {
    constexpr int rows = std::tuple_size_v<BlockGlyph>;
    const Point cells{static_cast<int>(text.size()) * (block_glyph_width + 1) - 1, rows};
    const Vec2f corner = centre - Vec2f::of(cells) * (square / 2);
    const float rim = square / 3;
    each_block(text, [&](Point cell) {
        box(corner + Vec2f::of(cell) * square - Vec2f{rim, rim}, {square + 2 * rim, square + 3 * rim},
            colors::night);
    });
    each_block(text, [&](Point cell) {
        box(corner + Vec2f::of(cell) * square, {square, square}, color);
        if (cell.y < rows / 2)
            box(corner + Vec2f::of(cell) * square, {square, square}, faded(colors::text, 0.3F));
    });
}

float opacity_at(Time now, Time since, Duration length) {
    constexpr Duration fade_in = 80ms;
    constexpr Duration fade_out = 400ms;
    const double share = std::min(seconds_in(now - since + 20ms) / seconds_in(fade_in),
                                  seconds_in(since + length - now) / seconds_in(fade_out));
    return static_cast<float>(std::clamp(share, 0.0, 1.0));
}

}  // namespace shrapnel::ui
