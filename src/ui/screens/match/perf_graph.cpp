#include "ui/screens/match/perf_graph.hpp"

namespace shrapnel::ui {
namespace {

float ms(Duration duration) {
    return static_cast<float>(1000 * seconds_in(duration));
}
Color phase_color(std::size_t phase) {
    return suit_colors[phase];
}

void draw_bars(Widgets& widgets, std::span<const FrameTimes> frames, float top_ms) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, widgets.px(90)};
    ImGui::Dummy(size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(colors::field));
    const float width = size.x / static_cast<float>(Model::frames_plotted);
    float left = corner.x + size.x - width * static_cast<float>(frames.size());
    for (const FrameTimes& frame : frames) {
        float bottom = corner.y + size.y;
        for (std::size_t phase = 0; phase < frame.phases.size(); ++phase) {
            const float top = bottom - size.y * ms(frame.phases[phase]) / top_ms;
            list.AddRectFilled({left, top}, {left + width, bottom}, packed(phase_color(phase)));
            bottom = top;
        }
        left += width;
    }
}

}  // namespace

void draw_perf_graph(Widgets& widgets) {
    const std::span<const FrameTimes> frames = widgets.model.server_frames;
    if (frames.empty()) return;
    ImGui::SetNextWindowBgAlpha(0.85F);
    const Panel panel = widgets.panel("perf graph", {{0, 0}, {16, 64}}, {450, 0}, PanelStyle::overlay);
    const float longest = ms(std::ranges::max(frames, {}, &FrameTimes::total).total());
    widgets.text(fmt::format("server frames: longest {:.2f} of 50 ms", longest), colors::text, Font::mono);
    draw_bars(widgets, frames, std::max(longest, 0.1F));
    for (std::size_t phase = 0; phase < frame_phase_names.size(); ++phase) {
        float sum = 0;
        for (const FrameTimes& frame : frames) sum += ms(frame.phases[phase]);
        if (phase % 3 != 0) ImGui::SameLine();
        widgets.text(
            fmt::format("{:<8} {:>6.3f} ", frame_phase_names[phase], sum / static_cast<float>(frames.size())),
            phase_color(phase), Font::mono);
    }
}

}  // namespace shrapnel::ui
