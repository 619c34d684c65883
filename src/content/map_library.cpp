#include "content/map_library.hpp"

#include <algorithm>
#include <set>

#include "content/bundle.hpp"
#include "content/generated.hpp"
#include "content/limits.hpp"
#include "content/tiled/loader.hpp"
#include "engine/spelling.hpp"
#include "engine/text.hpp"

namespace shrapnel::content {

bool is_map_file(std::string_view path) {
    const std::string lower = lower_ascii(path);
    return std::ranges::any_of(std::array{".tmx", ".tmj", ".json"},
                               [&](const char* extension) { return lower.ends_with(extension); });
}

std::vector<std::string> MapLibrary::names() const {
    std::set<std::string> found{std::string{generated_name}};
    for (const std::string& folder : folders_) {
        for (const std::string& file : files_.list(folder)) {
            if (is_map_file(file)) found.insert(map_name_of(file));
        }
    }
    return {found.begin(), found.end()};
}

// Within a folder TMX comes first, since a JSON file beside it is an export.
std::vector<std::string> MapLibrary::paths_of(const std::string& name) const {
    std::vector<std::string> paths;
    for (const std::string& folder : folders_) {
        std::vector<std::string> files = files_.list(folder);
        std::ranges::reverse(files);
        for (const std::string& file : files) {
            if (is_map_file(file) && case_folded(map_name_of(file)) == case_folded(name))
                paths.push_back(fmt::format("{}/{}", folder, file));
        }
    }
    return paths;
}

Result<std::string> MapLibrary::path_of(const std::string& name_or_path) const {
    if (const auto paths = paths_of(name_or_path); !paths.empty()) return paths.front();
    if (files_.with_forward_slashes(name_or_path).find_first_of("/.") != std::string::npos)
        return name_or_path;
    return fail("there is no map \"{}\"; the maps are {}", name_or_path, join(names(), ", "));
}

LevelPtr MapLibrary::share(Level level) {
    auto shared = std::make_shared<const Level>(std::move(level));
    const std::scoped_lock lock{mutex_};
    std::erase_if(in_use_, [](const auto& entry) { return entry.second.expired(); });
    in_use_.emplace(shared->hash, shared);
    return shared;
}

LevelPtr MapLibrary::in_use(const MapHash& hash) {
    const std::scoped_lock lock{mutex_};
    const auto found = in_use_.find(hash);
    return found == in_use_.end() ? nullptr : found->second.lock();
}

std::shared_ptr<const Tilesets> MapLibrary::read_tilesets() const {
    const auto read = [&](const char* name) {
        return files_.read(fmt::format("{}/{}.png", folders_.back(), name), 1 << 20).value_or("");
    };
    Tilesets tilesets{.caverns = read("caverns")};
    for (const game::AreaRow& area : game::area_table) tilesets.areas[index_of(area.id)] = read(area.name);
    return std::make_shared<const Tilesets>(std::move(tilesets));
}

Result<LevelPtr> MapLibrary::open(const std::string& name_or_path) {
    if (lower_ascii(name_or_path) == generated_name) return share(generate_level(0, read_tilesets()));
    auto loaded =
        path_of(name_or_path).and_then([&](const std::string& path) { return load_map(files_, path); });
    if (!loaded) return fail(loaded);
    if (!loaded->unplayable_reason.empty()) return fail("{}", loaded->unplayable_reason);
    return share(std::move(loaded->level));
}

LevelPtr MapLibrary::find(const std::string& name, const MapHash& hash) {
    if (LevelPtr level = in_use(hash)) return level;
    if (auto made = generate_by_name(name, [this] { return read_tilesets(); }); made && made->hash == hash)
        return share(std::move(*made));
    if (auto cached = cache_ ? cache_->find(name, hash) : std::nullopt) return share(std::move(*cached));
    for (const std::string& path : paths_of(name)) {
        if (auto loaded = load_map(files_, path); loaded && loaded->level.hash == hash)
            return share(std::move(loaded->level));
    }
    return nullptr;
}

Result<LevelPtr> MapLibrary::adopt(const std::string& name, const MapHash& hash, Bytes bundle) {
    auto level = read_bundle(name, std::move(bundle));
    if (!level) return fail(level);
    if (level->hash != hash) return fail("it is not the map that was announced");
    return share(std::move(*level));
}

}  // namespace shrapnel::content
