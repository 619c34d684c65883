#include "content/tiled/tile_atlas.hpp"

#include <algorithm>

#include "content/limits.hpp"
#include "content/visuals/image_header.hpp"

namespace shrapnel::content::tiled {
namespace {

// As in Tiled, the image's real size decides how many columns there are.
std::optional<Rect> part_of_sheet(const Tileset& tileset, std::uint32_t id, Point image) {
    const Point step = tileset.tile_size + Point{tileset.spacing, tileset.spacing};
    const std::int64_t columns = std::max(image.x - tileset.margin + tileset.spacing, 0) / step.x;
    const std::int64_t rows = std::max(image.y - tileset.margin + tileset.spacing, 0) / step.y;
    if (id >= columns * rows) return std::nullopt;
    return Rect{{tileset.margin + static_cast<std::int32_t>(id % columns) * step.x,
                 tileset.margin + static_cast<std::int32_t>(id / columns) * step.y},
                tileset.tile_size};
}

void fit_to_cell(Tile& tile, Point cell, bool keeps_aspect) {
    const Point own = tile.size;
    tile.size = cell;
    if (!keeps_aspect) return;
    tile.size = {std::clamp(cell.y * own.x / own.y, 1, cell.x),
                 std::clamp(cell.x * own.y / own.x, 1, cell.y)};
    tile.offset = tile.offset + Point{(cell.x - tile.size.x) / 2, (tile.size.y - cell.y) / 2};
}

}  // namespace

std::string TileAtlas::read(const ImageSource& source, const std::string& path) {
    const auto charge = [&](std::uint64_t bytes) {
        if (bytes > max_bundle_bytes - bytes_)
            source.element.refuse("with {}, the map's images are over the limit of {} MiB", path,
                                  max_bundle_bytes >> 20);
        bytes_ += bytes;
    };
    if (path.empty()) {
        const Bytes bytes = from_base64(source.element.child("data").node().child_value()).value_or(Bytes{});
        charge(bytes.size());
        return std::string{text_of(bytes)};
    }
    const auto info = sources_.files().info(path);
    if (!info) return {};
    charge(info->bytes);
    return sources_.files().read(path, static_cast<std::size_t>(info->bytes)).value_or("");
}

TileAtlas::File& TileAtlas::file_of(const ImageSource& source) {
    File*& known = files_by_source_[&source];
    if (known) return *known;
    const std::string path =
        source.path.empty() ? "" : sources_.locate(source.element, "source", "image").value_or(source.path);
    const std::string name = path.empty() ? std::to_string(files_.size()) : "file " + path;
    const auto [entry, is_new] =
        files_.try_emplace({name, std::string{source.element.text("trans").substr(0, 9)}});
    File& file = entry->second;
    known = &file;
    if (!is_new) return file;
    if (files_.size() > max_images) source.element.refuse("the map uses more than {} images", max_images);

    std::string bytes = read(source, path);
    if (const auto size = image_size(bytes)) {
        if (const auto counted = count_image(*size, pixels_); !counted)
            source.element.refuse("the image {} is too large: {}", path, counted.error());
        file = {std::move(bytes), *size, path};
    } else {
        sources_.warn(source.element, "the image {} is {}; a placeholder is drawn", path,
                      bytes.empty() ? "missing" : "not a PNG, JPEG, GIF or BMP file");
    }
    return file;
}

std::pair<Tile, const ImageSource*> TileAtlas::cut(TileRef name) {
    const Tileset& tileset = *name.tileset;
    const TileInfo& info = name.info();
    const auto& source = info.image ? info.image : tileset.image;
    const File* file = source ? &file_of(*source) : nullptr;
    const bool has_image = file && !file->bytes.empty();

    std::optional<Rect> part;
    if (info.image) {
        part = info.part.size.x > 0 && info.part.size.y > 0
                   ? info.part
                   : Rect{{}, has_image ? file->size : info.image->declared_size};
    } else if (has_image) {
        part = part_of_sheet(tileset, name.id, file->size);
    }
    if (!part && (has_image || !file) && missing_tiles_.insert(name).second)
        sources_.warn(tileset.element, "it has no tile {}, which the map uses; a placeholder is drawn",
                      name.id);

    Point size = part ? part->size : tileset.tile_size;
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_image_side) size = visuals_.tile_size;
    Tile tile{.image = std::nullopt,
              .source = has_image ? part.value_or(Rect{}) : Rect{},
              .size = size,
              .offset = tileset.offset};
    if (tileset.fills_cell) fit_to_cell(tile, visuals_.tile_size, tileset.keeps_aspect);
    return {tile, source && has_image && part ? &*source : nullptr};
}

std::uint32_t TileAtlas::add(Tile tile, const ImageSource* source, const Element& error_element) {
    if (visuals_.tiles.size() == max_tiles)
        error_element.refuse("the map uses more than {} different tiles", max_tiles);
    if (source) {
        File& file = file_of(*source);
        if (!file.index) {
            file.index = static_cast<std::uint16_t>(visuals_.images.size());
            image_paths_.push_back(file.path);
            visuals_.images.push_back({file.bytes, source->key});
        }
        tile.image = file.index;
    }
    visuals_.tiles.push_back(std::move(tile));
    return static_cast<std::uint32_t>(visuals_.tiles.size() - 1);
}

std::uint32_t TileAtlas::add_still(TileRef name) {
    if (const auto known = indices_.find(name); known != indices_.end()) return known->second;
    auto [tile, source] = cut(name);
    const std::uint32_t index = add(std::move(tile), source, name.tileset->element);
    indices_[name] = index;
    return index;
}

std::uint32_t TileAtlas::add(TileRef name) {
    const std::uint32_t index = add_still(name);
    if (!visuals_.tiles[index].frames.empty()) return index;
    for (const auto& [id, ms] : name.info().frames) {
        if (++frames_ > max_frames)
            name.tileset->element.refuse("the map's animations have more than {} frames", max_frames);
        const Frame frame{add_still({name.tileset, id}), ms};
        visuals_.tiles[index].frames.push_back(frame);
    }
    return index;
}

std::optional<std::uint32_t> TileAtlas::add(const ImageSource& source) {
    const File& file = file_of(source);
    std::optional<std::uint32_t> index;
    if (!file.bytes.empty()) index = add({std::nullopt, {{}, file.size}, file.size}, &source, source.element);
    files_by_source_.erase(&source);
    return index;
}

void TileAtlas::warn_if_missing(const Tileset& tileset) {
    if (tileset.missing)
        sources_.warn(tileset.element, "the tileset {} is missing, though no tile of it is used",
                      tileset.element.path("source"));
    const auto& image = tileset.image;
    if (image && !image->path.empty() && !files_by_source_.contains(&*image) &&
        !sources_.locate(image->element, "source", "image"))
        sources_.warn(image->element, "the image {} is missing, though no tile of it is shown", image->path);
}

}  // namespace shrapnel::content::tiled
