#include "app/run/map_tools.hpp"

#include <nlohmann/json.hpp>

#include "content/tiled/loader.hpp"
#include "content/visuals/render.hpp"
#include "engine/text.hpp"
#include "platform/media/images.hpp"

namespace shrapnel::app {
namespace {

Result<content::LoadedMap> load(Context& context, const std::string& map) {
    return content::load_map(context.disk,
                             context.disk.exists(map) ? map : context.library.path_of(map).value_or(map));
}

// An image that cannot be decoded becomes an empty bitmap, and adds a warning.
std::vector<Bitmap> decode_images(const content::LoadedMap& loaded, Words& warnings) {
    std::vector<Bitmap> bitmaps;
    for (const content::Image& image : loaded.level.visuals.images) {
        auto bitmap = platform::decode_image(image.file, image.key);
        if (!bitmap)
            warnings.push_back(fmt::format("the image {} {}; a placeholder is drawn",
                                           loaded.image_paths.at(bitmaps.size()), bitmap.error()));
        bitmaps.push_back(std::move(bitmap).value_or(Bitmap{}));
    }
    return bitmaps;
}

std::string as_json(const content::LoadedMap& loaded, const Words& warnings) {
    const content::Level& level = loaded.level;
    const nlohmann::ordered_json object{{"name", level.name},
                                        {"width", level.map->size.x},
                                        {"height", level.map->size.y},
                                        {"tile_width", level.visuals.tile_size.x},
                                        {"tile_height", level.visuals.tile_size.y},
                                        {"tile_layers", loaded.counts.tile_layers},
                                        {"tiles", loaded.counts.tiles},
                                        {"flipped_tiles", loaded.counts.flipped_tiles},
                                        {"objects", loaded.counts.objects},
                                        {"walls", std::ranges::count(level.map->walls, 1)},
                                        {"spawns", level.map->spawns.size()},
                                        {"spawns_placed", loaded.spawns_placed},
                                        {"things", level.map->map_objects.size()},
                                        {"goals", level.map->goals.size()},
                                        {"playable", loaded.unplayable_reason.empty()},
                                        {"bundle_bytes", level.bundle.size()},
                                        {"hash", to_hex(level.hash)},
                                        {"warnings", warnings}};
    return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string as_text(const content::LoadedMap& loaded) {
    const content::Level& level = loaded.level;
    return fmt::format(
        "{}: {} x {} tiles of {} x {} pixels, {} KiB to send\n"
        "tile layers: {}, tiles: {} ({} flipped), objects: {}\n"
        "walls: {}, spawns: {}{}, props and pickups: {}, goals: {}",
        without_controls(level.name), level.map->size.x, level.map->size.y, level.visuals.tile_size.x,
        level.visuals.tile_size.y, (level.bundle.size() + 1023) / 1024, loaded.counts.tile_layers,
        loaded.counts.tiles, loaded.counts.flipped_tiles, loaded.counts.objects,
        std::ranges::count(level.map->walls, 1), level.map->spawns.size(),
        loaded.spawns_placed ? " (placed by the game)" : "", level.map->map_objects.size(),
        level.map->goals.size());
}

void print_warnings(const Words& warnings) {
    for (const std::string& warning : warnings) fmt::print("warning: {}\n", without_controls(warning));
}

}  // namespace

Outcome run_map_check(Context& context, const Options& options) {
    const auto loaded = load(context, options.check_map.value_or(""));
    if (!loaded) return Failure{loaded.error()};
    Words warnings = loaded->level.warnings;
    if (platform::check_image_support()) decode_images(*loaded, warnings);
    if (!loaded->unplayable_reason.empty())
        warnings.push_back(loaded->unplayable_reason + ", so it cannot be hosted");
    fmt::print("{}\n", options.json ? as_json(*loaded, warnings) : as_text(*loaded));
    if (!options.json) print_warnings(warnings);
    return std::nullopt;
}

Outcome run_map_render(Context& context, const Options& options) {
    constexpr std::int64_t most_pixels = 64 << 20;
    if (const auto supported = platform::check_image_support(); !supported) return Failure{supported.error()};
    const auto loaded = load(context, options.render_map.at(0));
    if (!loaded) return Failure{loaded.error()};
    const Point size = content::pixel_size(loaded->level);
    if (std::int64_t{size.x} * size.y > most_pixels) {
        return Failure{fmt::format("{}: its picture would have {} x {} pixels, and the limit is {} in all",
                                   options.render_map.at(0), size.x, size.y, most_pixels)};
    }
    Words warnings = loaded->level.warnings;
    const auto written =
        platform::encode_png(content::render_tiles(loaded->level, decode_images(*loaded, warnings)))
            .and_then([&](const std::string& png) {
                return context.disk.write(options.render_map.at(1), png, Secrecy::open);
            });
    print_warnings(warnings);
    if (!written) return Failure{written.error()};
    return std::nullopt;
}

}  // namespace shrapnel::app
