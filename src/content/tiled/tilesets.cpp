#include "content/tiled/tilesets.hpp"

#include "content/limits.hpp"

namespace shrapnel::content::tiled {
namespace {

constexpr std::size_t max_tilesets = 4096;
constexpr std::size_t max_entries = 200'000;  // Tile descriptions plus their collision shapes.

Vec2f anchor_of(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return {0, 1};
    Vec2f anchor{0.5F, 0.5F};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

}  // namespace

std::optional<ImageSource> ImageSource::in(const Element& holder) {
    const Element image = holder.child("image");
    const bool named = !image.text("source").empty();
    if (!named && !image.child("data")) return std::nullopt;
    return ImageSource{image, named ? image.path("source") : "", image.color("trans"),
                       image.point("width", "height", -1, INT32_MAX, Point{})};
}

const TileInfo& TileRef::info() const {
    static const TileInfo plain;
    const auto found = tileset->tiles.find(id);
    return found == tileset->tiles.end() ? plain : found->second;
}

void Tilesets::read_tile(const Element& tile, TileInfo& info) {
    const auto count_entry = [&] {
        if (++entries_ > max_entries)
            tile.refuse("the tilesets describe more than {} tiles and shapes", max_entries);
    };
    count_entry();
    if (!tile.type().empty()) {
        info.written_type = tile.type();
        info.type = letters_of(info.written_type);
    }
    if (const auto team = tile.property("team")) info.team = letters_of(*team);
    if (const auto weapon = tile.property("weapon")) info.weapon = letters_of(*weapon);
    if (const auto hint = tile.hints_solid()) info.hints_solid = *hint;
    if (const auto solid = tile.solid()) info.solid = solid;
    if (auto image = ImageSource::in(tile)) {
        info.image = std::move(image);
        info.part = {tile.point("x", "y", 0, max_image_side, Point{}),
                     tile.point("width", "height", 0, max_image_side, Point{})};
    }
    tile.child("objectgroup").each("object", [&](const Element& element) {
        count_entry();
        Object shape = objects_.read(element);
        if (shape.solid.value_or(true) && shape.has_shape()) info.shapes.push_back(std::move(shape));
    });
    tile.child("animation").each("frame", [&](const Element& frame) {
        if (info.frames.size() == max_frames_of_a_tile)
            tile.refuse("an animation has more than {} frames", max_frames_of_a_tile);
        info.frames.emplace_back(frame.integer("tileid", 0, INT32_MAX, 0),
                                 frame.integer("duration", 0, INT32_MAX, 0));
    });
}

const Tileset& Tilesets::read(const Element& element, bool missing) {
    const Tileset*& known = by_element_[element.node()];
    if (known) return *known;
    if (all_.size() == max_tilesets) element.refuse("the map has more than {} tilesets", max_tilesets);
    Tileset& tileset = all_.emplace_back();
    known = &tileset;
    tileset.element = element;
    tileset.missing = missing;
    if (missing) return tileset;
    tileset.image = ImageSource::in(element);
    tileset.tile_size = tileset.image ? element.point("tilewidth", "tileheight", 1, max_image_side, {})
                                      : element.point("tilewidth", "tileheight", 0, max_image_side, Point{});
    tileset.offset = element.child("tileoffset").point("x", "y", -max_tile_side, max_tile_side, Point{});
    tileset.margin = static_cast<std::int32_t>(element.integer("margin", 0, max_image_side, 0));
    tileset.spacing = static_cast<std::int32_t>(element.integer("spacing", 0, max_image_side, 0));
    tileset.anchor = anchor_of(element.text("objectalignment"));
    tileset.fills_cell = element.text("tilerendersize") == "grid";
    tileset.keeps_aspect = element.text("fillmode") == "preserve-aspect-fit";
    tileset.solid = element.solid();
    element.each("tile", [&](const Element& tile) {
        read_tile(tile, tileset.tiles[static_cast<std::uint32_t>(tile.integer("id", 0, INT32_MAX, 0))]);
    });
    return tileset;
}

const std::map<std::uint32_t, const Tileset*>& Tilesets::of(const Element& owner) {
    const auto [entry, is_new] = by_owner_.try_emplace(owner.node());
    auto& listed = entry->second;
    if (!is_new) return listed;
    owner.each("tileset", [&](const Element& element) {
        if (listed.size() == max_tilesets) element.refuse("the map has more than {} tilesets", max_tilesets);
        const auto first = static_cast<std::uint32_t>(element.integer("firstgid", 0, INT32_MAX, {}));
        // A ":/" path names a tileset built into Tiled, such as the one for automapping. It has no file to
        // open.
        if (!element.has("source") || element.text("source").starts_with(":/")) {
            listed[first] = &read(element);
        } else {
            const Element file = sources_.follow(element, "source", "tileset");
            listed[first] = file ? &read(file) : &read(element, true);
        }
    });
    return listed;
}

std::optional<TileRef> Tilesets::find(const Element& owner, Gid gid) {
    const auto& listed = of(owner);
    auto after = listed.upper_bound(gid.number());
    if (after == listed.begin()) return std::nullopt;
    --after;
    if (const Tileset& tileset = *after->second; tileset.missing)
        tileset.element.refuse("the tileset {} is missing", tileset.element.path("source"));
    return TileRef{after->second, gid.number() - after->first};
}

}  // namespace shrapnel::content::tiled
