#include "ui/screens/menus/match_form.hpp"

#include "engine/text.hpp"
#include "ui/mode_traits.hpp"
#include "ui/screens/menus/campaign_form.hpp"
#include "ui/screens/menus/forms.hpp"
#include "ui/screens/menus/map_widgets.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

// A name or a path.
std::string chosen_map(const Widgets& widgets) {
    const std::string map = widgets.value("sv_map");
    return map.empty() ? chosen_mode(widgets).usual_map : map;
}

// A label, after which the next widget takes half of the row.
void label_for_pair(Widgets& widgets, std::string_view text) {
    widgets.label(text);
    ImGui::SetNextItemWidth((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
}

void second_of_pair() {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void draw_limit_sliders(Widgets& widgets, game::ModeId mode) {
    if (!has_limits(mode)) return;
    const ScoreLimit limit = score_limit_of(mode);
    label_for_pair(widgets, "Limits");
    widgets.slider_setting(limit.variable, 0, limit.slider_max, [&](int score) {
        return score == 0 ? fmt::format("no {} limit", limit.noun) : counted(score, limit.noun);
    });
    second_of_pair();
    widgets.slider_setting("sv_time_limit", 0, 30, [](int minutes) {
        return minutes == 0 ? "no time limit" : counted(minutes, "minute");
    });
}

// The campaign's difficulty has the same three names, so each is shown with a noun.
void draw_bot_skill_picker(Widgets& widgets) {
    const std::string current = widgets.value("sv_bot_skill");
    if (!widgets.begin_combo("##skill", current + " skill")) return;
    int index = 0;
    for (const std::string skill : game::skill_names) {
        if (widgets.row(index++, skill + " skill", skill == current))
            widgets.run({"set", "sv_bot_skill", skill});
    }
    ImGui::EndCombo();
}

void draw_bot_settings(Widgets& widgets, game::ModeId mode) {
    label_for_pair(widgets, "Bots");
    widgets.slider_setting("sv_bots", 0, 15,
                           [](int bots) { return bots == 0 ? "no bots" : counted(bots, "bot"); });
    second_of_pair();
    draw_bot_skill_picker(widgets);
    label_for_pair(widgets, "Bot fill");
    widgets.slider_setting("sv_bot_fill", 0, 16, [](int players) {
        return players == 0 ? "off" : "to " + counted(players, "player");
    });
    if (!has_friendly_fire(mode)) return;
    ImGui::SameLine();
    widgets.check_setting("Friendly fire", "sv_friendly_fire");
}

// `spare` is how many layout pixels of the row are left free.
void draw_mode_row(Widgets& widgets, float spare) {
    widgets.label("Mode");
    ImGui::SetNextItemWidth(-widgets.px(spare) - FLT_MIN);
    if (const game::ModeRow* mode = mode_picker(widgets, chosen_mode(widgets).title))
        choose_mode(widgets, *mode);
}

void draw_map_thumbnail(Widgets& widgets, const Preview* preview, Vec2f size) {
    draw_preview(widgets, preview, size);
    if (!preview || !ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    draw_preview(widgets, preview, Vec2f::of(Preview::max_size));
    if (!preview->problem.empty()) widgets.paragraph(without_controls(preview->problem), colors::bad);
    ImGui::EndTooltip();
}

void draw_mode_and_map(Widgets& widgets) {
    constexpr Vec2f thumbnail{104, 65};
    constexpr float spare = thumbnail.x + 8;
    const std::string map = chosen_map(widgets);
    ImGui::BeginGroup();
    draw_mode_row(widgets, spare);
    widgets.label("Map");
    ImGui::SetNextItemWidth(-widgets.px(spare));
    map_picker(widgets, map, chosen_mode(widgets));
    ImGui::EndGroup();
    ImGui::SameLine();
    draw_map_thumbnail(widgets, widgets.model.preview_of(map), thumbnail);
}

void draw_large_preview(Widgets& widgets, const Preview* preview) {
    ImGui::Spacing();
    if (preview && !preview->problem.empty()) {
        widgets.paragraph(without_controls(preview->problem), colors::bad);
        return;
    }
    const ImVec2 rest = ImGui::GetContentRegionAvail();
    draw_preview(widgets, preview, Vec2f{rest.x, rest.y - 1} * (1 / widgets.px(1)));
}

}  // namespace

const game::ModeRow& chosen_mode(const Widgets& widgets) {
    return *find_mode(&game::ModeRow::name, widgets.value("sv_mode"));
}

void choose_mode(Widgets& widgets, const game::ModeRow& mode) {
    const game::ModeRow& before = chosen_mode(widgets);
    if (mode.id == before.id) return;
    // The host's own choice of map is kept if it is likely to suit the new mode. Otherwise that mode's usual
    // map is used.
    const std::string map = chosen_map(widgets);
    const Preview* preview = widgets.model.preview_of(map);
    const bool suits = !before.has_own_maps && !mode.has_own_maps && (!preview || preview->problem.empty());
    if (is_campaign(mode.id)) forget_missing_run(widgets);
    widgets.run({"map", map != before.usual_map && suits ? map : "", mode.name});
    if (!is_campaign(mode.id)) return;
    // Bots that were set as opponents in another mode have not been asked for as a party.
    for (const char* variable : {"sv_bots", "sv_bot_fill"}) {
        if (widgets.value(variable) != "0") widgets.run({"set", variable, "0"});
    }
}

void lobby_match_form(Widgets& widgets) {
    const game::ModeRow& mode = chosen_mode(widgets);
    if (is_campaign(mode.id)) {
        constexpr float rows_below = 4;
        run_list(widgets, -rows_below * ImGui::GetFrameHeightWithSpacing() - 1);
        run_settings(widgets);
        draw_bot_settings(widgets, mode.id);
        return;
    }
    const std::string map = chosen_map(widgets);
    widgets.label("Map");
    map_picker(widgets, map, mode);
    draw_limit_sliders(widgets, mode.id);
    draw_bot_settings(widgets, mode.id);
    draw_large_preview(widgets, widgets.model.preview_of(map));
}

void room_match_form(Widgets& widgets) {
    const game::ModeId mode = chosen_mode(widgets).id;
    if (is_campaign(mode)) {
        draw_mode_row(widgets, 0);
        run_picker(widgets);
        run_settings(widgets);
    } else {
        draw_mode_and_map(widgets);
        draw_limit_sliders(widgets, mode);
    }
    draw_bot_settings(widgets, mode);
}

ScoreLimit score_limit_of(game::ModeId mode) {
    if (row_of(mode).scoring == game::Scoring::captures)
        return {.variable = "sv_capture_limit", .noun = "capture", .label = "Captures", .slider_max = 10};
    return {.variable = "sv_frag_limit", .noun = "frag", .label = "Frag limit", .slider_max = 60};
}

}  // namespace shrapnel::ui
