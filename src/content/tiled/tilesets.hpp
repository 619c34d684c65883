// Reads a map's tilesets, and resolves tile numbers to their tiles.
#pragma once

#include <deque>

#include "content/tiled/object.hpp"

namespace shrapnel::content::tiled {

// A reference to an image from a tileset, a tile or a layer.
struct ImageSource {
    Element element;
    std::string path;  // Empty if the image is embedded in the element.
    std::optional<Color> key;
    Point declared_size;

    static std::optional<ImageSource> in(const Element& holder);
};

struct TileInfo {
    std::string_view written_type;
    // These three are normalised by `letters_of`.
    std::string type;
    std::optional<std::string> team;
    std::optional<std::string> weapon;
    std::optional<bool> solid;
    bool hints_solid = false;
    std::vector<Object> shapes;
    // Each frame is a tile id and a duration in milliseconds.
    std::vector<std::pair<std::uint32_t, std::int32_t>> frames;
    std::optional<ImageSource> image;
    Rect part;  // The part of `image` that is used; empty for all of it.
};

struct Tileset {
    Element element;
    bool missing = false;  // Its file was not found, so `element` is the reference to it.
    Point tile_size;
    Point offset;
    std::int32_t margin = 0;
    std::int32_t spacing = 0;
    Vec2f anchor{0, 1};  // The origin of tile objects, as a fraction of their size.
    bool fills_cell = false;
    bool keeps_aspect = false;
    std::optional<bool> solid;
    std::optional<ImageSource> image;
    std::map<std::uint32_t, TileInfo> tiles;
};

struct TileRef {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;

    auto operator<=>(const TileRef&) const = default;
    const TileInfo& info() const;
};

class Tilesets {
public:
    Tilesets(SourceFiles& sources, ObjectReader& objects) : sources_{sources}, objects_{objects} {}

    // Reads the tilesets that a map or a template lists, and returns them by their first Gid.
    const std::map<std::uint32_t, const Tileset*>& of(const Element& owner);
    // Returns nothing if `gid` is below the first Gid of every tileset. Refuses a tile of a missing tileset.
    std::optional<TileRef> find(const Element& owner, Gid gid);
    const std::deque<Tileset>& all() const { return all_; }

private:
    const Tileset& read(const Element& element, bool missing = false);
    void read_tile(const Element& tile, TileInfo& info);

    SourceFiles& sources_;
    ObjectReader& objects_;
    std::deque<Tileset> all_;
    std::map<pugi::xml_node, const Tileset*> by_element_;
    std::map<pugi::xml_node, std::map<std::uint32_t, const Tileset*>> by_owner_;
    std::size_t entries_ = 0;
};

}  // namespace shrapnel::content::tiled
