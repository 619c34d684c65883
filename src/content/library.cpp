#include "content/library.hpp"

#include <set>

#include "content/generated.hpp"
#include "content/tmx.hpp"
#include "engine/text.hpp"

namespace shrapnel::content {
namespace {

constexpr std::string_view extension = ".tmx";

}  // namespace

std::vector<std::string> Library::names() const {
    std::set<std::string> found{std::string{generated_name}};
    for (const std::string& folder : folders_) {
        for (const std::string& file : files_.list(folder)) {
            if (lower_ascii(file).ends_with(extension))
                found.insert(file.substr(0, file.size() - extension.size()));
        }
    }
    return {found.begin(), found.end()};
}

std::vector<std::string> Library::paths_of(const std::string& name) const {
    std::vector<std::string> paths;
    for (const std::string& folder : folders_) {
        for (const std::string& file : files_.list(folder)) {
            if (lower_ascii(file) == lower_ascii(name).append(extension))
                paths.push_back(fmt::format("{}/{}", folder, file));
        }
    }
    return paths;
}

Result<LevelPtr> Library::load(const std::string& path) {
    auto level = load_tmx(files_, path);
    if (!level) return fail(level);
    const std::scoped_lock lock{mutex_};
    return loaded_[path] = std::make_shared<const Level>(std::move(*level));
}

LevelPtr Library::generate(std::uint32_t seed) const {
    return std::make_shared<const Level>(generate_level(seed, folders_.back() + "/caverns.png"));
}

Result<LevelPtr> Library::open(const std::string& name_or_path) {
    if (lower_ascii(name_or_path) == generated_name) return generate(0);
    if (const auto paths = paths_of(name_or_path); !paths.empty()) return load(paths.front());
    if (name_or_path.find_first_of("/.") != std::string::npos) return load(name_or_path);
    return fail("there is no map \"{}\"; the maps are {}", name_or_path, join(names(), ", "));
}

LevelPtr Library::find_loaded(const std::string& name, const MapHash& hash) {
    const std::scoped_lock lock{mutex_};
    LevelPtr found;
    for (const auto& [path, level] : loaded_) {
        if (level->hash == hash && (!found || level->name == name)) found = level;
    }
    return found;
}

Result<LevelPtr> Library::find(const std::string& name, const MapHash& hash) {
    if (LevelPtr level = find_loaded(name, hash)) return level;
    if (const auto seed = seed_in(name)) {
        if (LevelPtr level = generate(*seed); level->hash == hash) return level;
    }
    const auto paths = paths_of(name);
    for (const std::string& path : paths) {
        if (const auto level = load(path); level && (*level)->hash == hash) return level;
    }
    return fail("The server plays the map \"{}\", {}. Ask the host for its files and put them in {}.", name,
                paths.empty() ? "which you do not have" : "and yours of that name is different",
                folders_.front());
}

}  // namespace shrapnel::content
