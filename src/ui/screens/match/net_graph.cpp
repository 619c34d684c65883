#include "ui/screens/match/net_graph.hpp"

#include <algorithm>
#include <numeric>

namespace shrapnel::ui {

void NetGraph::sample(Time now, const client::Client& client) {
    if (now - sampled_ < interval) return;
    const auto seconds = seconds_in(now - sampled_);
    sampled_ = now;
    const auto push = [](Series& series, double value) {
        std::ranges::rotate(series, series.begin() + 1);
        series.back() = static_cast<float>(value);
    };
    // The counters start again with each connection.
    const auto growth = [](std::uint64_t count, std::uint64_t before) {
        return static_cast<double>(count - std::min(count, before));
    };
    const client::LinkView link = client.link_view();
    push(ping_, 1000 * seconds_in(link.round_trip));
    push(bytes_in_, growth(link.bytes_in, link_.bytes_in) / seconds);
    push(bytes_out_, growth(link.bytes_out, link_.bytes_out) / seconds);
    push(corrected_, growth(client.stats().corrections, corrections_));
    link_ = link;
    corrections_ = client.stats().corrections;
}

void NetGraph::draw(Widgets& widgets, const client::Client& client) const {
    ImGui::SetNextWindowBgAlpha(0.75F);
    // On a narrow screen it goes above the weapons.
    const float bottom = widgets.is_narrow() ? -84 : -28;
    const Panel panel = widgets.panel("net graph", {{1, 1}, {-16, bottom}}, {330, 0}, PanelStyle::overlay);
    const auto line = [&](const std::string& text) { widgets.text(text, colors::text, Font::mono); };
    const auto plot = [&](const char* id, const Series& series, float min_scale) {
        ImGui::PlotLines(id, series.data(), static_cast<int>(series.size()), 0, nullptr, 0,
                         std::max(min_scale, 1.1F * std::ranges::max(series)),
                         {ImGui::GetContentRegionAvail().x, widgets.px(32)});
    };
    const auto last_second = [](const Series& series) {
        return std::accumulate(series.end() - 10, series.end(), 0.0F) / 10'000;
    };

    line(fmt::format("ping {:.0f} ms, jitter {} ms", ping_.back(), milliseconds_in(link_.jitter)));
    plot("##ping", ping_, 50);
    line(fmt::format("loss {:.0f}% in, {:.0f}% out", 100 * link_.loss_in, 100 * link_.loss_out));
    line(fmt::format("{:.1f} kB/s in, {:.1f} kB/s out", last_second(bytes_in_), last_second(bytes_out_)));
    plot("##bytes", bytes_in_, 2000);
    line(fmt::format("corrections {} ({} unexplained)", client.stats().corrections,
                     client.stats().unexplained_corrections));
    plot("##corrections", corrected_, 2);
    if (const client::ClientNetcode* netcode = client.netcode()) {
        for (const std::string& text : netcode->net_graph_lines(client.stats())) line(text);
    }
    if (const client::Scene* scene = widgets.model.scene)
        line(fmt::format("entities {}", 1 + scene->others.size() + scene->bullets.size()));
}

}  // namespace shrapnel::ui
