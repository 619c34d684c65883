// What a map's tilesets say of their tiles.
#pragma once

#include <deque>

#include "content/tiled/object.hpp"

namespace shrapnel::content::tiled {

// An image as a tileset, a tile or a layer names it.
struct ImageSource {
    Element element;
    std::string path;  // Empty if it is in the element.
    std::optional<Color> key;
    Point declared_size;

    static std::optional<ImageSource> in(const Element& holder);
};

struct TileFacts {
    std::string type;
    std::optional<bool> solid;
    std::vector<Object> shapes;
    std::vector<std::pair<std::uint32_t, std::int32_t>> frames;  // Each an id and milliseconds.
    std::optional<ImageSource> image;
    Rect part;  // Of its own image; empty for all of it.
};

struct Tileset {
    Element element;
    Point tile_size;
    Point offset;
    std::int32_t margin = 0;
    std::int32_t spacing = 0;
    Vec2f anchor{0, 1};  // Of tile objects, as a share of their size.
    bool fills_cell = false;
    bool keeps_aspect = false;
    std::optional<bool> solid;
    std::optional<ImageSource> image;
    std::map<std::uint32_t, TileFacts> tiles;
};

struct TileName {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;

    auto operator<=>(const TileName&) const = default;
    const TileFacts& facts() const;
};

class Tilesets {
public:
    Tilesets(Sources& sources, ObjectReader& objects) : sources_{sources}, objects_{objects} {}

    // Reads all that a map or a template lists.
    const std::map<std::uint32_t, const Tileset*>& of(const Element& owner);
    // Nothing if the number is below every tileset's first.
    std::optional<TileName> find(const Element& owner, Gid gid);
    const std::deque<Tileset>& all() const { return all_; }

private:
    const Tileset& read(const Element& element);
    void read_tile(const Element& tile, TileFacts& facts);

    Sources& sources_;
    ObjectReader& objects_;
    std::deque<Tileset> all_;
    std::map<pugi::xml_node, const Tileset*> by_element_;
    std::map<pugi::xml_node, std::map<std::uint32_t, const Tileset*>> by_owner_;
    std::size_t entries_ = 0;
};

}  // namespace shrapnel::content::tiled
