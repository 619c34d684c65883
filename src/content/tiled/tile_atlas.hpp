// Collects the tiles that a map draws and the images that they are cut from. Unused tiles and images stay out
// of the bundle.
#pragma once

#include <set>

#include "content/tiled/tilesets.hpp"
#include "content/visuals/map_visuals.hpp"

namespace shrapnel::content::tiled {

class TileAtlas {
public:
    TileAtlas(SourceFiles& sources, MapVisuals& visuals) : sources_{sources}, visuals_{visuals} {}

    // Returns a tile's source rectangle, size and offset, without adding it to the atlas.
    Tile measure(TileRef name) { return cut(name).first; }
    // Adds a tile with its animation frames, and returns its index in MapVisuals::tiles.
    std::uint32_t add(TileRef name);
    // Adds a whole image as one tile. Returns nothing if the image is missing.
    std::optional<std::uint32_t> add(const ImageSource& source);
    // Warns if an unused tileset or its image is missing.
    void warn_if_missing(const Tileset& tileset);
    const std::vector<std::string>& image_paths() const { return image_paths_; }

private:
    struct File {
        std::string bytes;  // Empty if the file is missing or is not an image.
        Point size;
        std::string path;  // Where it was found.
        std::optional<std::uint16_t> index;
    };

    File& file_of(const ImageSource& source);
    std::string read(const ImageSource& source, const std::string& path);
    std::pair<Tile, const ImageSource*> cut(TileRef name);
    std::uint32_t add(Tile tile, const ImageSource* source, const Element& error_element);
    std::uint32_t add_still(TileRef name);

    SourceFiles& sources_;
    MapVisuals& visuals_;
    std::map<std::pair<std::string, std::string>, File> files_;  // By path and colour key.
    std::map<const ImageSource*, File*> files_by_source_;
    std::map<TileRef, std::uint32_t> indices_;
    std::set<TileRef> missing_tiles_;
    std::vector<std::string> image_paths_;
    std::size_t bytes_ = 0;
    std::int64_t pixels_ = 0;
    std::size_t frames_ = 0;
};

}  // namespace shrapnel::content::tiled
