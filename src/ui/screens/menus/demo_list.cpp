#include "ui/screens/menus/demo_list.hpp"

#include "client/demo/new_name.hpp"
#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

using client::demo::ListedDemo;

std::string shortened_to_fit(Widgets& widgets, std::string_view text, float width, Font font) {
    std::string shown = without_controls(text);
    std::u32string kept = code_points(shown);
    while (!kept.empty() && widgets.measure(shown, font).x > width) {
        kept.pop_back();
        shown = utf8(kept) + "...";
    }
    return shown;
}

// The second line of a row. What is wrong with the demo comes first, where it is never cut off.
void draw_demo_facts(Widgets& widgets, const ListedDemo& demo, float width) {
    const auto summary = demo.summary.value_or(client::demo::Summary{});
    std::string_view warning = summary.cut_short ? "Cut short" : "";
    if (!summary.problem.empty()) warning = "Cannot be played";
    if (demo.recording) warning = "Being recorded";
    if (!warning.empty()) {
        widgets.text(warning, summary.problem.empty() ? colors::accent : colors::bad, Font::small);
        width -= ImGui::GetItemRectSize().x + ImGui::GetStyle().ItemSpacing.x;
        ImGui::SameLine();
    }
    std::string facts = demo.summary ? describe(summary, "  •  ") : "Reading...";
    if (facts.empty()) facts = summary.problem;
    widgets.text(shortened_to_fit(widgets, facts, width, Font::small), colors::dim, Font::small);
}

}  // namespace

void DemoList::draw(Widgets& widgets) {
    if (renaming_) {
        if (!draw_renaming(widgets, *renaming_)) renaming_.reset();
        return;
    }
    const std::span<const ListedDemo> demos = widgets.model.demos();
    const Panel panel = widgets.panel("demos", {middle, {0, 52}}, {820, 520}, PanelStyle::on_top);
    widgets.heading("DEMOS");
    Widgets::begin_area("list", {0, -2 * ImGui::GetFrameHeightWithSpacing() - widgets.px(12)});
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(demos.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            ImGui::PushID(row);
            draw_row(widgets, demos[row]);
            ImGui::PopID();
        }
    }
    if (demos.empty())
        widgets.paragraph("None yet. Tick the box below, or choose Record in the menu of a match.",
                          colors::dim);
    ImGui::EndChild();
    widgets.check_setting("Record every match that I see", "cl_record");
    if (widgets.main_button("Back")) open_ = false;
}

// The name and the facts are drawn over the area that plays the demo. The buttons stand beside it.
void DemoList::draw_row(Widgets& widgets, const ListedDemo& demo) {
    constexpr float button_width = 92;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float margin = widgets.px(6);
    const float name_height = ImGui::GetTextLineHeight();
    const ImVec2 corner = ImGui::GetCursorPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x - 2 * (widgets.px(button_width) + gap) - margin,
                      name_height + widgets.measure("0", Font::small).y + margin};
    if (ImGui::Selectable("##play", false, 0, size)) widgets.run({"demo", demo.name});
    const ImVec2 next_row = ImGui::GetCursorPos();

    const float text_width = size.x - 2 * margin;
    ImGui::SetCursorPos({corner.x + margin, corner.y + margin / 3});
    widgets.text(shortened_to_fit(widgets, demo.name, text_width, Font::regular));
    ImGui::SetCursorPos({corner.x + margin, corner.y + name_height + 2 * margin / 3});
    draw_demo_facts(widgets, demo, text_width);

    ImGui::SetCursorPos({corner.x + size.x + gap, corner.y + (size.y - ImGui::GetFrameHeight()) / 2});
    ImGui::BeginDisabled(demo.recording);
    if (widgets.button("Rename", button_width))
        renaming_ = Renaming{.name = demo.name, .typed = without_controls(demo.name)};
    ImGui::SameLine();
    if (widgets.button("Delete", button_width)) widgets.run({"demo_delete", demo.name});
    ImGui::EndDisabled();
    ImGui::SetCursorPos(next_row);
}

bool DemoList::draw_renaming(Widgets& widgets, Renaming& renaming) {
    const Panel panel = widgets.panel("rename demo", {middle}, {520, 0}, PanelStyle::on_top);
    widgets.heading("RENAME A DEMO");
    widgets.paragraph(without_controls(renaming.name), colors::dim);
    if (renaming.frames_to_focus > 0) {
        --renaming.frames_to_focus;
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = widgets.field("name", "New name", renaming.typed, client::demo::max_demo_name_bytes,
                                       ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) renaming.error.clear();
    if (!renaming.error.empty()) widgets.paragraph(renaming.error, colors::bad);
    ImGui::Spacing();
    if (widgets.button("Cancel", 240)) return false;
    ImGui::SameLine();
    if (!widgets.main_button("Rename", -1, Font::regular) && !entered) return true;

    if (renaming.typed == renaming.name) return false;
    if (const auto name = client::demo::parse_new_name(renaming.typed, widgets.model.demos()); !name) {
        renaming.error = "Cannot rename: " + name.error() + ".";
        renaming.frames_to_focus = 1;
        return true;
    }
    widgets.run({"demo_rename", renaming.name, renaming.typed});
    return false;
}

}  // namespace shrapnel::ui
