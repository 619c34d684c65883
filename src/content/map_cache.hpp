// The maps that came from servers, each in a file named after its hash.
#pragma once

#include "content/level.hpp"
#include "engine/io/files.hpp"

namespace shrapnel::content {

class MapCache {
public:
    static constexpr std::uint64_t usual_cap = 256 << 20;

    MapCache(Files& files, std::string folder, std::uint64_t cap = usual_cap)
        : files_{files}, folder_{std::move(folder)}, cap_{cap} {}

    // Nothing if the file is missing or is not what its name says.
    std::optional<Level> find(const std::string& name, const MapHash& hash) const;
    // The oldest files make room.
    Result<> keep(const Level& level);

private:
    std::string path_of(const MapHash& hash) const;

    Files& files_;
    std::string folder_;
    std::uint64_t cap_;
};

}  // namespace shrapnel::content
