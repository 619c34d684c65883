#include "server/queries/perf.hpp"

#include <nlohmann/json.hpp>

namespace shrapnel::server {
namespace {

using Json = nlohmann::ordered_json;

double ms(Duration duration) {
    return 1000 * seconds_in(duration);
}

Json summary_of(const Histogram& times) {
    return {{"mean_ms", ms(times.sum()) / static_cast<double>(std::max<std::uint64_t>(times.count(), 1))},
            {"p50_ms", ms(times.percentile(0.5))},
            {"p99_ms", ms(times.percentile(0.99))},
            {"max_ms", ms(times.percentile(1))}};
}

std::string table_row(std::string_view name, const Histogram& times) {
    std::string row = fmt::format("{:<9}", name);
    for (const auto& figure : summary_of(times)) row += fmt::format(" {:>8.3f}", figure.get<double>());
    return row;
}

}  // namespace

void Perf::add(const FrameTimes& times, bool late) {
    histograms_.add(times);
    late_ += late ? 1 : 0;
    if (recent_.size() < frames_kept) {
        recent_.push_back(times);
    } else {
        recent_[oldest_] = times;
        oldest_ = (oldest_ + 1) % frames_kept;
    }
}

void Perf::reset(const Counters& counters) {
    histograms_ = {};
    late_ = 0;
    at_reset_ = counters;
}

std::vector<std::string> Perf::lines(const ServerStatus& status) const {
    std::vector<std::string> lines{
        fmt::format("{} frames, {} late; shedding {}{}", histograms_.whole.count(), late_,
                    shedding_names[game::index_of(status.shedding)], status.asleep ? "; asleep" : ""),
        fmt::format("{:<9} {:>8} {:>8} {:>8} {:>8}", "ms", "mean", "p50", "p99", "max")};
    for (std::size_t phase = 0; phase < frame_phase_names.size(); ++phase)
        lines.push_back(table_row(frame_phase_names[phase], histograms_.phases[phase]));
    lines.push_back(table_row("frame", histograms_.whole));
    return lines;
}

std::string Perf::json(const ServerStatus& status) const {
    const Counters& now = status.counters;
    Json object{{"frames", histograms_.whole.count()},
                {"frames_late", late_},
                {"shedding", shedding_names[game::index_of(status.shedding)]},
                {"threads", status.threads},
                {"bytes_in", now.bytes_in - at_reset_.bytes_in},
                {"bytes_out", now.bytes_out - at_reset_.bytes_out},
                {"snapshots", now.snapshots - at_reset_.snapshots},
                {"frame", summary_of(histograms_.whole)}};
    for (std::size_t phase = 0; phase < frame_phase_names.size(); ++phase)
        object["phases"][frame_phase_names[phase]] = summary_of(histograms_.phases[phase]);
    return object.dump();
}

std::string Perf::trace() const {
    auto events = Json::array();
    const auto slice = [&](const char* name, Duration start, Duration length) {
        events.push_back({{"name", name},
                          {"ph", "X"},
                          {"pid", 1},
                          {"tid", 1},
                          {"ts", 1000 * ms(start)},
                          {"dur", 1000 * ms(length)}});
    };
    const auto whole_us = [](Duration duration) {
        return std::chrono::floor<std::chrono::microseconds>(duration);
    };
    for (std::size_t age = 0; age < recent_.size(); ++age) {
        FrameTimes frame = recent_[(oldest_ + age) % recent_.size()];
        for (Duration& phase : frame.phases) phase = whole_us(phase);
        Duration start =
            whole_us(frame.end - recent_[oldest_].end + recent_[oldest_].total()) - frame.total();
        slice("frame", start, frame.total());
        for (std::size_t phase = 0; phase < frame_phase_names.size(); ++phase) {
            if (frame.phases[phase] > 0us) slice(frame_phase_names[phase], start, frame.phases[phase]);
            start += frame.phases[phase];
        }
    }
    return Json{{"traceEvents", events}, {"displayTimeUnit", "ms"}}.dump();
}

}  // namespace shrapnel::server
