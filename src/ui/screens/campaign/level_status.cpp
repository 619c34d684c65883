#include "ui/screens/campaign/level_status.hpp"

#include <algorithm>

#include "game/campaign/areas.hpp"
#include "ui/screens/match/hud.hpp"
#include "ui/screens/match/hud_parts.hpp"
#include "ui/wording.hpp"
#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {
namespace {

std::string run_details(const game::Run& run) {
    constexpr std::array difficulties{"Easy", "Normal", "Hard"};
    const std::int32_t loop = game::loop_of(run.level);
    return fmt::format("{}{}  •  Seed {}", loop > 0 ? fmt::format("Loop {}  •  ", loop + 1) : "",
                       difficulties[index_of(run.difficulty)], run.seed);
}

// On a narrow screen it goes below the task.
void draw_level_name(Widgets& widgets, const game::Run& run) {
    const float top = widgets.is_narrow() ? 62 : 12;
    const std::string name = fmt::format("{} {}", game::area_of(run.level).title, level_number(run.level));
    const std::string details = run_details(run);
    const float width =
        std::max(widgets.measure(name, Font::heading).x, widgets.measure(details, Font::small).x);
    widgets.text_background(widgets.place({{0, 0}, {20, top}}), {width, widgets.px(41)}, {});
    widgets.outlined_text(name, widgets.place({{0, 0}, {20, top}}), {}, colors::accent, Font::heading);
    widgets.outlined_text(details, widgets.place({{0, 0}, {20, top + 25}}), {}, colors::dim, Font::small);
}

void draw_enemies_left(Widgets& widgets, std::int32_t enemies) {
    const std::string text = fmt::format("{} {} left", enemies, enemies == 1 ? "enemy" : "enemies");
    const ImVec2 top = widgets.place({top_centre, {0, 12}});
    const float width = widgets.measure(text, Font::heading).x + widgets.px(28);
    widgets.text_background(top, {width, widgets.px(24)}, top_centre);
    widgets.sized_icon(sprite::skull, {top.x - width / 2 + widgets.px(10), top.y + widgets.px(12)}, 32);
    widgets.outlined_text(text, {top.x + width / 2, top.y + widgets.px(12)}, {1, 0.5F}, colors::text,
                          Font::heading);
}

// The server only counts who is missing. Their names follow from where the marks put them.
std::vector<game::ActorId> farthest_from_exit(const game::Run& run, const client::Scene& scene) {
    std::vector<std::pair<float, game::ActorId>> players;
    for (const game::Mark& mark : run.marks) {
        if (is_player(mark.id))
            players.emplace_back(length(place_of_mark(mark, scene) - centre_of(run.exit)), mark.id);
    }
    std::ranges::sort(players, std::greater{});
    std::vector<game::ActorId> awaited;
    for (const auto& [distance, id] : players) {
        if (std::ssize(awaited) < run.awaited) awaited.push_back(id);
    }
    return awaited;
}

std::string exit_task(const client::LobbyState& lobby, const game::Run& run, const client::Scene& scene) {
    const std::vector<game::ActorId> awaited = farthest_from_exit(run, scene);
    if (std::ranges::count(awaited, lobby.own_id) > 0)
        return run.deadline ? "Your team is waiting for you" : "Stand on it to go on";
    if (awaited.empty()) return "";
    if (awaited.size() > 2) return "Waiting for " + counted(run.awaited, "player");
    const auto name_of = [&](game::ActorId id) { return lobby.tag(id).value_or(client::Tag{}).name; };
    return "Waiting for " + name_of(awaited.front()) +
           (awaited.size() > 1 ? " and " + name_of(awaited.back()) : "");
}

void draw_exit_task(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                    const game::Run& run) {
    const std::string title =
        run.deadline ? fmt::format("Leaving in {} s", seconds_until(widgets.model, match, *run.deadline))
                     : "The exit is open";
    draw_caption(widgets, title, {top_centre, {0, 12}}, run.deadline ? colors::accent : exit_color,
                 Font::heading);
    if (widgets.model.scene)
        draw_caption(widgets, exit_task(lobby, run, *widgets.model.scene), {top_centre, {0, 40}},
                     colors::text, Font::small);
}

// One pip for each level of a loop. Those of the bosses are larger.
void draw_route(Widgets& widgets, std::int32_t level, ImVec2 centre, float opacity) {
    constexpr std::int32_t pitch = 18;
    constexpr std::int32_t area_gap = 12;
    constexpr std::int32_t width =
        pitch * (game::levels_per_loop - 1) + area_gap * (game::levels_per_loop / game::levels_per_area - 1);
    const std::int32_t here = level % game::levels_per_loop;
    for (std::int32_t step = 0; step < game::levels_per_loop; ++step) {
        const std::int32_t area = step / game::levels_per_area;
        const std::int32_t offset = pitch * step + area_gap * area - width / 2;
        const float x = centre.x + widgets.px(static_cast<float>(offset));
        const float half = widgets.px(game::has_boss(step) ? 6.0F : 4.0F);
        Color color = step < here ? colors::accent : colors::edge;
        if (step == here) color = colors::text;
        ImGui::GetBackgroundDrawList()->AddRectFilled(
            {x - half, centre.y - half}, {x + half, centre.y + half}, packed(faded(color, opacity)));
    }
}

}  // namespace

std::string level_number(std::int32_t level) {
    return fmt::format("{}-{}", index_of(game::area_of(level).id) + 1, level % game::levels_per_area + 1);
}

void draw_level_status(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                       const game::Run& run) {
    if (run.stage >= game::Run::Stage::upgrading) return;
    draw_level_name(widgets, run);
    if (run.stage == game::Run::Stage::clearing) draw_enemies_left(widgets, lobby.progress.enemies);
    if (run.stage == game::Run::Stage::exit_open) draw_exit_task(widgets, lobby, match, run);
}

// A demo gets a new camera with each seek, so there the card goes by the position.
void draw_title_card(Widgets& widgets, const game::Run& run) {
    constexpr float shown_seconds = 3.5F;
    const Model& model = widgets.model;
    const float seconds = model.demo ? static_cast<float>(seconds_in(model.demo->position()))
                                     : model.camera->seconds_followed();
    if (seconds >= shown_seconds || run.stage != game::Run::Stage::clearing) return;
    if (!model.demo) dim_screen(1 - 2 * seconds);
    const float opacity = 2 * (shown_seconds - seconds);
    const game::AreaRow& area = game::area_of(run.level);
    const float top = widgets.is_narrow() ? 110 : 46;
    const auto at = [&](float y) { return widgets.place({top_centre, {0, top + y}}); };
    widgets.text_background(at(0), widgets.px({440, 92}), top_centre, opacity);
    widgets.outlined_text(fmt::format("{} {}", area.title, level_number(run.level)), at(2), top_centre,
                          faded(colors::accent, opacity), Font::title);
    const bool boss = game::has_boss(run.level);
    widgets.outlined_text(boss ? fmt::format("{} guards the exit", row_of(area.boss).title)
                               : "Clear the level to open the exit",
                          at(47), top_centre, faded(boss ? colors::bad : colors::text, opacity),
                          Font::regular);
    draw_route(widgets, run.level, at(79), opacity);
}

}  // namespace shrapnel::ui
