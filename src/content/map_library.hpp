// Finds and loads the maps that are available on this machine.
#pragma once

#include <map>
#include <mutex>

#include "content/map_cache.hpp"

namespace shrapnel::content {

// Whether the path has the extension of a Tiled map.
bool is_map_file(std::string_view path);

// A MapLibrary may be used from any thread.
class MapLibrary {
public:
    // A map in an earlier folder hides one of the same name in a later folder. The last folder is the game's
    // own.
    MapLibrary(const Files& files, std::vector<std::string> folders, MapCache* cache = nullptr)
        : files_{files}, folders_{std::move(folders)}, cache_{cache} {}

    std::vector<std::string> names() const;
    // Resolves a map's name, in any letter case, to its file. An argument that looks like a path is returned
    // as is.
    Result<std::string> path_of(const std::string& name_or_path) const;
    // Loads a map for a server. It always rereads the files, and refuses an unplayable map. "generated" gives
    // the map of seed 0, which a server replaces for each round.
    Result<LevelPtr> open(const std::string& name_or_path);

    // The remaining functions are for a client. `name` comes from the network, so it is only compared with
    // file names and never used to build a path.

    // Returns the level if it is already loaded in this process, or null. It reads no files.
    LevelPtr in_use(const MapHash& hash);
    // Searches memory, the generator, the cache and the folders. Returns null if none has the map.
    LevelPtr find(const std::string& name, const MapHash& hash);
    // Validates a downloaded bundle against the announced hash.
    Result<LevelPtr> adopt(const std::string& name, const MapHash& hash, Bytes bundle);
    // Stores the level in the cache, if there is one.
    Result<> keep(const Level& level) { return cache_ ? cache_->keep(level) : Result<>{}; }

private:
    std::vector<std::string> paths_of(const std::string& name) const;
    std::shared_ptr<const Tilesets> read_tilesets() const;
    LevelPtr share(Level level);

    const Files& files_;
    std::vector<std::string> folders_;
    MapCache* cache_;
    std::mutex mutex_;
    std::map<MapHash, std::weak_ptr<const Level>> in_use_;
};

}  // namespace shrapnel::content
