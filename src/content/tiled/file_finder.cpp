#include "content/tiled/file_finder.hpp"

#include <algorithm>

#include "engine/spelling.hpp"
#include "engine/text.hpp"

namespace shrapnel::content::tiled {
namespace {

// These bound the work that one path can cause.
constexpr std::size_t max_name_bytes = 255;
constexpr std::size_t max_names_in_a_path = 32;
constexpr std::size_t max_names_in_an_end = 6;

}  // namespace

const FileFinder::Listing& FileFinder::listing(const std::string& folder, bool of_files) {
    const auto [entry, is_new] = listings_.try_emplace({folder, of_files});
    if (!is_new) return entry->second;
    std::string path = folder.empty() ? "." : folder;
    if (path.size() > 1) path.pop_back();
    for (const std::string& name : of_files ? files_.list(path) : files_.list_folders(path))
        entry->second.emplace(case_folded(name), name);
    return entry->second;
}

// A name that the listing lacks is kept as it is, since a folder may be entered though it cannot be listed.
std::optional<std::string> FileFinder::descend(std::string folder, std::span<const std::string_view> names) {
    for (const std::string_view& name : names) {
        const bool is_file = &name == &names.back();
        if (name.size() > max_name_bytes) return std::nullopt;
        const auto [first, end] = listing(folder, is_file).equal_range(case_folded(name));
        const bool exact = std::any_of(first, end, [&](const auto& entry) { return entry.second == name; });
        folder += exact || first == end ? name : first->second;
        if (is_file) break;
        folder += '/';
        if (first == end && !files_.exists(folder)) return std::nullopt;
    }
    return files_.info(folder) ? std::optional{folder} : std::nullopt;
}

std::optional<std::string> FileFinder::find(const std::string& path, std::span<const std::string> folders) {
    // The part that the path shares with the first folder is known to be spelt right.
    const auto differs = std::ranges::mismatch(path, folders.front()).in1 - path.begin();
    const std::string shared = path.substr(0, path.substr(0, differs).rfind('/') + 1);
    const std::size_t start = path.starts_with('/') ? std::max<std::size_t>(shared.size(), 1) : shared.size();
    if (const auto rest = split(std::string_view{path}.substr(start), '/');
        rest.size() <= max_names_in_a_path) {
        if (auto found = descend(path.substr(0, start), rest)) return found;
    }
    const std::vector<std::string_view> names = split(path, '/');
    for (std::size_t count = std::min(names.size(), max_names_in_an_end); count > 0; --count) {
        const auto end = std::span{names}.last(count);
        if (end.front() == ".." || end.front().empty()) continue;
        for (const std::string& folder : folders) {
            if (auto found = descend(folder, end)) return found;
        }
    }
    return std::nullopt;
}

}  // namespace shrapnel::content::tiled
