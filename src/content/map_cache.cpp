#include "content/map_cache.hpp"

#include <algorithm>

#include "content/bundle.hpp"
#include "content/limits.hpp"

namespace shrapnel::content {
namespace {

constexpr std::string_view extension = ".bundle";
// Every file counts as at least this size, so that tiny maps cannot fill the disk with files.
constexpr std::uint64_t min_charged_bytes = 64 << 10;

}  // namespace

std::string MapCache::path_of(const MapHash& hash) const {
    return fmt::format("{}/{}{}", folder_, to_hex(hash), extension);
}

std::optional<Level> MapCache::find(const std::string& name, const MapHash& hash) const {
    auto level = files_.read(path_of(hash), max_bundle_bytes).and_then([&](const std::string& bytes) {
        return read_bundle(name, {bytes.begin(), bytes.end()});
    });
    if (!level || level->hash != hash) return std::nullopt;
    return std::move(*level);
}

Result<> MapCache::keep(const Level& level) {
    // Temporary files left by a crash have a suffix after the extension. They are counted and evicted too.
    std::vector<std::pair<FileInfo, std::string>> others;
    for (const std::string& file : files_.list(folder_)) {
        const std::string path = fmt::format("{}/{}", folder_, file);
        if (const auto info = files_.info(path);
            info && file.find(extension) != std::string::npos && path != path_of(level.hash))
            others.emplace_back(*info, path);
    }
    std::ranges::sort(others, std::greater{}, [](const auto& other) { return other.first.written; });
    std::uint64_t total = std::max<std::uint64_t>(level.bundle.size(), min_charged_bytes);
    for (const auto& [info, path] : others) {
        total += std::max(info.bytes, min_charged_bytes);
        if (total > cap_) files_.remove(path);
    }
    return files_.write(path_of(level.hash), text_of(level.bundle), Secrecy::open);
}

}  // namespace shrapnel::content
