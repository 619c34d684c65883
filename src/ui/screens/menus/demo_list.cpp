#include "ui/screens/menus/demo_list.hpp"

namespace shrapnel::ui {

bool draw_demo_list(Widgets& widgets) {
    const Panel panel = widgets.panel("demos", {{0.5F, 0.5F}, {0, 52}}, {620, 520}, PanelStyle::on_top);
    widgets.heading("DEMOS");
    Widgets::begin_area("list", {0, -2 * ImGui::GetFrameHeightWithSpacing() - widgets.px(6)});
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(widgets.model.demos.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            if (widgets.row(row, widgets.model.demos[row])) widgets.run({"demo", widgets.model.demos[row]});
        }
    }
    if (widgets.model.demos.empty())
        widgets.paragraph("None yet. Tick the box below, or choose Record in the menu of a match.",
                          colors::dim);
    ImGui::EndChild();
    widgets.check_setting("Record every match that I see", "cl_record");
    return !widgets.main_button("Back");
}

}  // namespace shrapnel::ui
