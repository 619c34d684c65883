#include "ui/screens/campaign/downed_notice.hpp"

#include "ui/screens/match/hud_parts.hpp"
#include "ui/screens/menus/forms.hpp"

namespace shrapnel::ui {
namespace {

std::string downed_keys(const Widgets& widgets, bool watching) {
    const bool touch = widgets.model.input.touch;
    const std::string watch =
        touch ? "Use or Swap"
              : fmt::format("{} or {}", key_for(widgets, Action::use), key_for(widgets, Action::swap));
    if (watching) return fmt::format("{}: next friend  •  Move or fire: back to yourself", watch);
    return fmt::format("Move: crawl  •  {}: sidearm  •  {}: watch a friend",
                       touch ? "Fire" : key_for(widgets, Action::fire), watch);
}

}  // namespace

void draw_downed_notice(Widgets& widgets, const client::LobbyState& lobby, const client::Scene& scene) {
    const auto watched = scene.watched ? lobby.tag(*scene.watched) : std::nullopt;
    const bool helped = scene.own.revived > 0;
    const auto row = [](float y) { return Anchor{{0.5F, 1}, {0, y}}; };
    if (!watched)
        widgets.outlined_text("DOWN", widgets.place(row(-164)), {0.5F, 1}, colors::bad, Font::title);
    std::string line = watched ? "Watching " + watched->name : "A friend can revive you by standing close";
    if (helped) line = "You are being helped up";
    draw_caption(widgets, line, row(-160), helped ? colors::good : colors::text, Font::heading);
    if (helped) {
        draw_bar(widgets.place({{0.5F, 1}, {-120, -128}}), widgets.px({240, 10}), scene.own.revived,
                 colors::good, widgets.px(2));
    } else if (scene.perks.fights_when_down) {
        draw_caption(widgets, downed_keys(widgets, watched.has_value()), row(-132), colors::accent,
                     Font::small);
    }
}

}  // namespace shrapnel::ui
