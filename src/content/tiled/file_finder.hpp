// Finds a file that is not where a map says it is, because the map was made on another machine.
#pragma once

#include <map>
#include <span>

#include "engine/io/files.hpp"

namespace shrapnel::content::tiled {

class FileFinder {
public:
    explicit FileFinder(const Files& files) : files_{files} {}

    // Tries `path` itself, and then ever shorter ends of it in each of `folders`: for "D:/game/art/a.tsx",
    // "game/art/a.tsx", "art/a.tsx" and "a.tsx". Letter case and the composition of accents are ignored
    // throughout. A folder is empty or ends with a slash.
    std::optional<std::string> find(const std::string& path, std::span<const std::string> folders);

private:
    // The names in a folder, by their case-folded form.
    using Listing = std::multimap<std::string, std::string>;

    std::optional<std::string> descend(std::string folder, std::span<const std::string_view> names);
    const Listing& listing(const std::string& folder, bool of_files);

    const Files& files_;
    std::map<std::pair<std::string, bool>, Listing> listings_;
};

}  // namespace shrapnel::content::tiled
