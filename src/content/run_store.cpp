#include "content/run_store.hpp"

#include "engine/text.hpp"

namespace shrapnel::content {
namespace {

constexpr std::size_t max_run_bytes = 1 << 17;
constexpr const char* best_runs_name = "best";

}  // namespace

bool RunStore::has(const std::string& name) const {
    return std::ranges::count(files_.list(folder_), name + ".json") > 0;
}

std::vector<SavedRun> RunStore::list() const {
    std::vector<SavedRun> runs;
    for (const std::string& file : files_.list(folder_)) {
        auto saved = files_.read(folder_ + "/" + file, max_run_bytes).and_then(parse_saved_run);
        if (saved && file == name_of(saved->run) + ".json") runs.push_back(std::move(*saved));
    }
    std::ranges::stable_sort(runs, std::greater{}, &SavedRun::saved_at);
    return runs;
}

Result<SavedRun> RunStore::load(const std::string& name) const {
    if (!has(name)) return fail("there is no saved run \"{}\"; runs lists them", clean_line(name, 40, 160));
    return files_.read(path_of(name), max_run_bytes)
        .and_then(parse_saved_run)
        .map_error([&](const std::string& why) { return fmt::format("{}: {}", path_of(name), why); });
}

// A seed that is played again replaces neither a run that had got farther nor a file that cannot be read.
Result<> RunStore::save(const SavedRun& saved) {
    const std::string name = name_of(saved.run);
    if (has(name)) {
        const auto earlier = load(name);
        if (!earlier) return fail(earlier);
        if (earlier->run.level > saved.run.level) return {};
    }
    auto written = files_.write(path_of(name), format_saved_run(saved), Secrecy::open);
    const std::vector<SavedRun> runs = list();
    if (runs.size() > max_runs && name_of(runs.back().run) != name)
        files_.remove(path_of(name_of(runs.back().run)));
    return written;
}

Result<> RunStore::end(const game::Run& run) {
    if (const auto saved = load(name_of(run)); saved && saved->run.level == run.level)
        files_.remove(path_of(name_of(run)));
    auto record = best();
    if (!record) return fail(record);
    std::int32_t& levels = (*record)[index_of(run.difficulty)];
    if (run.level <= levels) return {};
    levels = run.level;
    return files_.write(path_of(best_runs_name), format_best_runs(*record), Secrecy::open);
}

Result<BestRuns> RunStore::best() const {
    if (!has(best_runs_name)) return BestRuns{};
    return files_.read(path_of(best_runs_name), max_run_bytes)
        .and_then(parse_best_runs)
        .map_error(
            [&](const std::string& why) { return fmt::format("{}: {}", path_of(best_runs_name), why); });
}

}  // namespace shrapnel::content
