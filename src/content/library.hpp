// The maps that this machine has.
#pragma once

#include <map>
#include <mutex>

#include "content/level.hpp"
#include "engine/outside/files.hpp"

namespace shrapnel::content {

using LevelPtr = std::shared_ptr<const Level>;

// Any thread may use it.
class Library {
public:
    // An earlier folder hides a later one's map of the same name. The last is the game's own.
    Library(const Files& files, std::vector<std::string> folders)
        : files_{files}, folders_{std::move(folders)} {}

    std::vector<std::string> names() const;
    // For a host: a map's name in any letter case, or the path of a .tmx file. "generated" gives that of
    // seed 0, which a server replaces for each round.
    Result<LevelPtr> open(const std::string& name_or_path);
    // For a guest. `name` comes from the network, so it is only ever compared, never made into a path.
    Result<LevelPtr> find(const std::string& name, const MapHash& hash);

private:
    std::vector<std::string> paths_of(const std::string& name) const;
    LevelPtr generate(std::uint32_t seed) const;
    LevelPtr find_loaded(const std::string& name, const MapHash& hash);
    Result<LevelPtr> load(const std::string& path);

    const Files& files_;
    std::vector<std::string> folders_;
    std::mutex mutex_;
    std::map<std::string, LevelPtr> loaded_;  // By path. A host's own player finds the map here.
};

}  // namespace shrapnel::content
