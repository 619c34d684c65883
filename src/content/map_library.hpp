// The maps that this machine has.
#pragma once

#include <map>
#include <mutex>

#include "content/map_cache.hpp"

namespace shrapnel::content {

// Whether it ends as Tiled's maps do.
bool is_map_file(std::string_view path);

// Any thread may use it.
class MapLibrary {
public:
    // An earlier folder hides a later one's map of the same name. The last is the game's own.
    MapLibrary(const Files& files, std::vector<std::string> folders, MapCache* cache = nullptr)
        : files_{files}, folders_{std::move(folders)}, cache_{cache} {}

    std::vector<std::string> names() const;
    // A name in any letter case gives the map's file; what looks like a path is left as it is.
    Result<std::string> path_of(const std::string& name_or_path) const;
    // For a host: it reads the files anew, and refuses a map that is no good to play. "generated" gives that
    // of seed 0, which a server replaces for each round.
    Result<LevelPtr> open(const std::string& name_or_path);

    // For a guest. `name` comes from the network, so it is only ever compared, never made into a path.

    // Null unless somebody in this program is using it. It is quick.
    LevelPtr in_use(const MapHash& hash);
    // Null if this machine does not have it.
    LevelPtr find(const std::string& name, const MapHash& hash);
    // Checks what a server has sent.
    Result<LevelPtr> adopt(const std::string& name, const MapHash& hash, Bytes bundle);
    // For the next time, if there is a cache.
    Result<> keep(const Level& level) { return cache_ ? cache_->keep(level) : Result<>{}; }

private:
    std::vector<std::string> paths_of(const std::string& name) const;
    LevelPtr generate(std::uint32_t seed);
    LevelPtr share(Level level);

    const Files& files_;
    std::vector<std::string> folders_;
    MapCache* cache_;
    std::mutex mutex_;
    std::map<MapHash, std::weak_ptr<const Level>> in_use_;
};

}  // namespace shrapnel::content
