// A disk cache of downloaded maps, each in a file named after its hash.
#pragma once

#include "content/level.hpp"
#include "engine/io/files.hpp"

namespace shrapnel::content {

class MapCache {
public:
    static constexpr std::uint64_t default_cap = 256 << 20;

    MapCache(Files& files, std::string folder, std::uint64_t cap = default_cap)
        : files_{files}, folder_{std::move(folder)}, cap_{cap} {}

    // Returns nothing if the file is missing or its content does not match the hash.
    std::optional<Level> find(const std::string& name, const MapHash& hash) const;
    // Stores a level, and evicts the oldest files to stay under the cap.
    Result<> keep(const Level& level);

private:
    std::string path_of(const MapHash& hash) const;

    Files& files_;
    std::string folder_;
    std::uint64_t cap_;
};

}  // namespace shrapnel::content
