#include "game/campaign/areas.hpp"
#include "game/enemy_table.hpp"
#include "ui/screens/match/hud.hpp"
#include "ui/screens/night/results.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

// The levels of the loop in which the run ended, with the team's end and the earlier best marked on them.
void draw_level_track(const Placard& placard, const game::Run& run, float width) {
    constexpr float y = 58;
    const float step = width / game::levels_per_loop;
    const std::int32_t first = game::loop_of(run.level) * game::levels_per_loop;
    const auto x_of = [&](std::int32_t level) { return step * (static_cast<float>(level - first) + 0.5F); };
    placard.box({x_of(first), y - 2}, {width - step, 4}, colors::field);
    placard.box({x_of(first), y - 2}, {x_of(run.level) - x_of(first), 4}, colors::accent);
    for (std::int32_t level = first; level < first + game::levels_per_loop; ++level) {
        const float half = game::has_boss(level) ? 14 : 10;
        const Vec2f corner{x_of(level) - half, y - half};
        const bool reached = level <= run.level;
        if (level % game::levels_per_area == game::levels_per_area / 2)
            placard.text(game::area_of(level).title, {x_of(level), 18}, middle,
                         level - game::levels_per_area / 2 <= run.level ? colors::text : colors::dim,
                         Font::small);
        placard.box(corner, {2 * half, 2 * half}, level < run.level ? colors::accent : colors::field);
        placard.frame(corner, {2 * half, 2 * half}, reached ? colors::accent : colors::edge, 2);
        if (level == run.level) {
            placard.icon(sprite::skull, {x_of(level), y}, 64);
        } else {
            placard.text(std::to_string(level % game::levels_per_area + 1), {x_of(level), y}, middle,
                         reached ? colors::text : colors::dim, Font::small, 2 * half);
        }
        if (level == run.best && run.best > 0) placard.icon(sprite::crown, {x_of(level), y - 24}, 32);
    }
}

void draw_run_fact(const Placard& placard, float x, std::string_view title, const std::string& value,
                   Color color = colors::text) {
    placard.text(title, {x, 114}, left_middle, colors::dim, Font::small);
    placard.text(value, {x, 138}, left_middle, color, Font::heading, 180);
}

void draw_run_killer(const Placard& placard, std::optional<game::Weapon> weapon) {
    const auto enemy = weapon ? enemy_with(*weapon) : std::nullopt;
    const int frame = static_cast<int>(ImGui::GetTime() * 6);
    placard.icon(enemy ? pose::of_enemy(*enemy, pose::walk).frame(frame) : sprite::explosion.frame(2),
                 {50, 126}, 64);
    const char* otherwise = weapon == game::Weapon::fuel ? "a barrel" : "the team's own fire";
    draw_run_fact(placard, 92, "KILLED BY", enemy ? row_of(*enemy).title : otherwise, colors::bad);
}

}  // namespace

void draw_run_summary(const Placard& placard, const game::Run& run, float width) {
    placard.panel({width, run_summary_height});
    draw_level_track(placard.moved({16, 0}), run, width - 32);
    placard.box({16, 88}, {width - 32, 1}, colors::edge);
    draw_run_killer(placard, run.killed_by);
    const bool is_record = run.level > run.best;
    draw_run_fact(placard, 290, "FINISHED", counted(run.level, "level"));
    draw_run_fact(placard, 410, is_record ? "A NEW BEST" : "BEST SO FAR",
                  counted(std::max(run.level, run.best), "level"), is_record ? colors::good : colors::text);
    draw_run_fact(placard, 544, "TIME", clock_text(run.seconds));
    draw_run_fact(placard, 644, "KILLS", std::to_string(run.kills));
    draw_run_fact(placard, 734, "DIFFICULTY", game::skill_names[index_of(run.difficulty)]);
    draw_run_fact(placard, 844, "SEED", std::to_string(run.seed));
}

}  // namespace shrapnel::ui
