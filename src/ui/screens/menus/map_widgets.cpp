#include "ui/screens/menus/map_widgets.hpp"

#include "content/tiled/loader.hpp"
#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

std::string describe_preview(const Preview* preview) {
    if (!preview) return "";
    if (!preview->problem.empty()) return "cannot be played";
    return fmt::format("{} by {} tiles{}", preview->tiles.x, preview->tiles.y,
                       preview->warnings > 0 ? ", with warnings" : "");
}

// What a map has is known from its preview, so it joins the list once that has been rendered. A very large
// library is listed whole, because only so many previews are kept.
bool may_suit(const Model& model, const std::string& map, const game::ModeRow& mode) {
    constexpr std::size_t max_maps_examined = 100;
    if (!mode.has_own_maps || map == mode.usual_map || model.maps.size() > max_maps_examined) return true;
    const Preview* preview = model.preview_of(map);
    return preview && (mode.scoring == game::Scoring::goals ? preview->has_goals : preview->has_flags);
}

// Returns true if the map was picked.
bool map_row(Widgets& widgets, const std::string& map, bool selected) {
    constexpr Vec2f thumbnail{90, 56};
    const float left = ImGui::GetCursorPosX();
    ImGui::PushID(map.c_str());
    const bool picked = ImGui::Selectable("##map", selected, 0, widgets.px({290, thumbnail.y}));
    ImGui::PopID();
    const Preview* preview = ImGui::IsItemVisible() ? widgets.model.preview_of(map) : nullptr;
    ImGui::SameLine(left);
    draw_preview(widgets, preview, thumbnail);
    ImGui::SameLine();
    ImGui::BeginGroup();
    widgets.text(without_controls(map));
    widgets.text(describe_preview(preview), colors::dim, Font::small);
    ImGui::EndGroup();
    return picked;
}

std::string progress_text(std::size_t bytes, std::size_t whole) {
    if (whole < 1 << 20) return fmt::format("{} of {} KiB", bytes / 1024, (whole + 1023) / 1024);
    return fmt::format("{:.1f} of {:.1f} MiB", static_cast<double>(bytes) / (1 << 20),
                       static_cast<double>(whole) / (1 << 20));
}

}  // namespace

void draw_preview(Widgets& widgets, const Preview* preview, Vec2f size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 box = widgets.px(size);
    ImGui::Dummy(box);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + box.x, corner.y + box.y}, packed(colors::night));
    if (!preview || !preview->image) return;
    const Vec2f own = Vec2f::of(preview->size);
    const Vec2f shown = own * std::min(box.x / own.x, box.y / own.y);
    const ImVec2 first{corner.x + (box.x - shown.x) / 2, corner.y + (box.y - shown.y) / 2};
    list.AddImage(preview->image, first, {first.x + shown.x, first.y + shown.y});
}

void map_picker(Widgets& widgets, const std::string& current, const game::ModeRow& mode) {
    const std::string shown =
        without_controls(content::is_map_file(current) ? content::map_name_of(current) : current);
    ImGui::SetNextWindowSizeConstraints({}, widgets.px({640, 440}));
    if (!widgets.begin_combo("##map", shown)) return;
    for (const std::string& map : widgets.model.maps) {
        if (map != current && !may_suit(widgets.model, map, mode)) continue;
        if (map_row(widgets, map, map == current)) widgets.run({"map", map});
    }
    widgets.text("Or drop a Tiled map on this window.", colors::dim, Font::small);
    ImGui::EndCombo();
}

void fetch_progress(Widgets& widgets, const client::MapFetch& fetch) {
    using enum client::MapFetch::Step;
    widgets.paragraph(fetch.step() == downloading
                          ? "Getting the map from the host: " + progress_text(fetch.received(), fetch.size())
                          : "Loading the map");
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, packed(colors::accent));
    ImGui::ProgressBar(
        static_cast<float>(fetch.received()) / static_cast<float>(std::max<std::size_t>(fetch.size(), 1)),
        {-FLT_MIN, widgets.px(14)}, "");
    ImGui::PopStyleColor();
}

void draw_fetch_panel(Widgets& widgets, const client::MapFetch& fetch, const std::string& map) {
    const Panel panel = widgets.panel("fetch", {{0.5F, 0.5F}}, {460, 0}, PanelStyle::on_top);
    widgets.heading(map);
    fetch_progress(widgets, fetch);
    ImGui::Spacing();
    if (widgets.button("Cancel", -1)) widgets.run({"disconnect"});
}

}  // namespace shrapnel::ui
