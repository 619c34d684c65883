#include "ui/screens/menus/campaign_form.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "game/campaign/areas.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

constexpr const char* new_run_label = "New run";

std::string describe_level(const game::Run& run) {
    return fmt::format("Level {}, {}", run.level + 1, game::area_of(run.level).title);
}

std::string describe_run(const game::Run& run) {
    return fmt::format("{}  •  {}  •  seed {}", describe_level(run),
                       game::skill_names[index_of(run.difficulty)], run.seed);
}

bool is_run_missing(const Widgets& widgets) {
    return !widgets.value("sv_run").empty() && !chosen_run(widgets);
}

void draw_run_rows(Widgets& widgets) {
    const game::Run* chosen = chosen_run(widgets);
    int index = 0;
    if (widgets.row(index++, new_run_label, !chosen)) widgets.run({"set", "sv_run", ""});
    for (const game::Run& run : widgets.model.saved_runs) {
        if (widgets.row(index++, describe_run(run), &run == chosen))
            widgets.run({"set", "sv_run", content::name_of(run)});
    }
}

void draw_difficulty_buttons(Widgets& widgets, std::string_view chosen) {
    constexpr auto count = static_cast<float>(game::skill_names.size());
    widgets.label("Difficulty");
    const float gaps = (count - 1) * ImGui::GetStyle().ItemSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x - gaps) / count / widgets.px(1);
    for (const char* name : game::skill_names) {
        if (name != game::skill_names.front()) ImGui::SameLine();
        if (name == chosen ? widgets.main_button(name, width, Font::regular) : widgets.button(name, width))
            widgets.run({"set", "sv_difficulty", name});
    }
}

int refuse_all_but_digits(ImGuiInputTextCallbackData* typed) {
    return typed->EventChar < '0' || typed->EventChar > '9' ? 1 : 0;
}

// An empty field stands for the seed 0, which picks one.
void draw_seed_field(Widgets& widgets, std::int64_t seed) {
    const std::size_t max_digits = std::to_string(game::Run::max_seed).size();
    std::string text = seed == 0 ? "" : std::to_string(seed);
    widgets.label("Seed");
    ImGui::SetNextItemWidth(widgets.px(102));
    widgets.field("seed", "random", text, max_digits, ImGuiInputTextFlags_CallbackCharFilter,
                  refuse_all_but_digits);
    const std::int64_t typed = parse_integer(text).value_or(0);
    if (typed != seed) widgets.run({"set", "sv_run_seed", std::to_string(typed)});
}

std::string describe_best_run(const content::BestRuns& best, std::string_view difficulty) {
    const auto skill = std::ranges::find(game::skill_names, difficulty) - game::skill_names.begin();
    const std::int32_t levels = best[static_cast<std::size_t>(skill)];
    return levels == 0 ? "No best run yet" : "Best run: " + counted(levels, "level");
}

}  // namespace

const game::Run* chosen_run(const Widgets& widgets) {
    const std::span<const game::Run> runs = widgets.model.saved_runs;
    const auto run = std::ranges::find(runs, widgets.value("sv_run"), content::name_of);
    return run == runs.end() ? nullptr : &*run;
}

void forget_missing_run(Widgets& widgets) {
    if (is_run_missing(widgets)) widgets.run({"set", "sv_run", ""});
}

void run_list(Widgets& widgets, float height) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(colors::night));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, widgets.px({10, 8}));
    ImGui::BeginChild("runs", {0, height}, true, ImGuiWindowFlags_NavFlattened);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    draw_run_rows(widgets);
    if (is_run_missing(widgets)) {
        widgets.paragraph("The run that was chosen is no longer saved.", colors::bad);
    } else if (widgets.model.saved_runs.empty()) {
        ImGui::Spacing();
        widgets.paragraph(
            "A run is saved after every level, and waits here for another night. Give a friend its seed, and "
            "they get the same levels.",
            colors::dim);
    }
    ImGui::EndChild();
}

void run_picker(Widgets& widgets) {
    const game::Run* chosen = chosen_run(widgets);
    widgets.label("Run");
    if (!widgets.begin_combo("##run", chosen ? describe_level(*chosen) : new_run_label)) return;
    draw_run_rows(widgets);
    ImGui::EndCombo();
}

void run_settings(Widgets& widgets) {
    const game::Run* saved = chosen_run(widgets);
    const std::string difficulty =
        saved ? game::skill_names[index_of(saved->difficulty)] : widgets.value("sv_difficulty");
    ImGui::BeginDisabled(saved != nullptr);
    draw_difficulty_buttons(widgets, difficulty);
    draw_seed_field(widgets, saved ? saved->seed : parse_integer(widgets.value("sv_run_seed")).value_or(0));
    ImGui::EndDisabled();
    ImGui::SameLine();
    widgets.text(describe_best_run(widgets.model.best_runs, difficulty), colors::dim);
}

}  // namespace shrapnel::ui
