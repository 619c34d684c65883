#include "ui/front/match/perf_graph.hpp"

namespace shrapnel::ui {
namespace {

float ms(Duration duration) {
    return static_cast<float>(1000 * seconds_in(duration));
}
Color phase_color(std::size_t phase) {
    return suit_colors[phase];
}

void draw_bars(Kit& kit, std::span<const FrameTimes> frames, float top_ms) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, kit.px(90)};
    ImGui::Dummy(size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(ink::field));
    const float width = size.x / static_cast<float>(Model::frames_plotted);
    float left = corner.x + size.x - width * static_cast<float>(frames.size());
    for (const FrameTimes& frame : frames) {
        float bottom = corner.y + size.y;
        for (std::size_t phase = 0; phase < frame.phases.size(); ++phase) {
            const float top = bottom - size.y * ms(frame.phases[phase]) / top_ms;
            list.AddRectFilled({left, top}, {left + width, std::exchange(bottom, top)},
                               packed(phase_color(phase)));
        }
        left += width;
    }
}

}  // namespace

void draw_perf_graph(Kit& kit) {
    const std::span<const FrameTimes> frames = kit.model.server_frames;
    if (frames.empty()) return;
    ImGui::SetNextWindowBgAlpha(0.85F);
    const Panel panel = kit.panel("perf graph", {{0, 0}, {16, 64}}, {450, 0}, PanelStyle::overlay);
    const float longest = ms(std::ranges::max(frames, {}, &FrameTimes::total).total());
    kit.text(fmt::format("server frames: longest {:.2f} of 50 ms", longest), ink::text, Font::mono);
    draw_bars(kit, frames, std::max(longest, 0.1F));
    for (std::size_t phase = 0; phase < work_names.size(); ++phase) {
        float sum = 0;
        for (const FrameTimes& frame : frames) sum += ms(frame.phases[phase]);
        if (phase % 3 != 0) ImGui::SameLine();
        kit.text(fmt::format("{:<8} {:>6.3f} ", work_names[phase], sum / static_cast<float>(frames.size())),
                 phase_color(phase), Font::mono);
    }
}

}  // namespace shrapnel::ui
