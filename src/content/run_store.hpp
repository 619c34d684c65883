// The folder of saved campaign runs, with the best run on each difficulty.
#pragma once

#include "content/saved_run.hpp"
#include "engine/io/files.hpp"

namespace shrapnel::content {

class RunStore {
public:
    // Beyond this many, the run that was saved longest ago is deleted.
    static constexpr std::size_t max_runs = 50;

    RunStore(Files& files, std::string folder) : files_{files}, folder_{std::move(folder)} {}

    // The runs that can be read, the newest first.
    std::vector<SavedRun> list() const;
    // `name` is as `name_of` gives it.
    Result<SavedRun> load(const std::string& name) const;
    bool has(const std::string& name) const;
    Result<> save(const SavedRun& saved);
    // Deletes what was saved of a run that has been lost, and keeps it as the best if it is.
    Result<> end(const game::Run& run);
    // All zero if there is no record yet.
    Result<BestRuns> best() const;

private:
    std::string path_of(const std::string& name) const { return folder_ + "/" + name + ".json"; }

    Files& files_;
    std::string folder_;
};

}  // namespace shrapnel::content
