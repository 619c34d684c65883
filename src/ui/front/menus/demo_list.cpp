#include "ui/front/menus/demo_list.hpp"

namespace shrapnel::ui {

bool draw_demo_list(Kit& kit) {
    const Panel panel = kit.panel("demos", {{0.5F, 0.5F}, {0, 52}}, {620, 520}, PanelStyle::on_top);
    kit.heading("DEMOS");
    Kit::begin_area("list", {0, -2 * ImGui::GetFrameHeightWithSpacing() - kit.px(6)});
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(kit.model.demos.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            if (kit.row(row, kit.model.demos[row])) kit.run({"demo", kit.model.demos[row]});
        }
    }
    if (kit.model.demos.empty())
        kit.paragraph("None yet. Tick the box below, or choose Record in the menu of a match.", ink::dim);
    ImGui::EndChild();
    kit.check_setting("Record every match that I see", "cl_record");
    return !kit.main_button("Back");
}

}  // namespace shrapnel::ui
