// Gathers the tiles that a map shows and the images that they are cut from. What it does not show stays out
// of its bundle.
#pragma once

#include <set>

#include "content/tiled/tilesets.hpp"
#include "content/visuals/map_visuals.hpp"

namespace shrapnel::content::tiled {

class TileAtlas {
public:
    TileAtlas(Sources& sources, MapVisuals& visuals) : sources_{sources}, looks_{visuals} {}

    // Where it is cut and how it is drawn, with no image and no frames.
    Tile measure(TileName name) { return cut(name).first; }
    // Its index in the looks.
    std::uint32_t add(TileName name);
    // The same for all of an image, if it is there.
    std::optional<std::uint32_t> add(const ImageSource& source);
    // Warns of the missing images of tilesets that were not used.
    void look_for_images(const Tileset& tileset);
    const std::vector<std::string>& image_paths() const { return image_paths_; }

private:
    struct File {
        std::string bytes;  // Empty if it is missing or is no image.
        Point size;
        std::optional<std::uint16_t> index;
    };

    File& file_of(const ImageSource& source);
    std::string read(const ImageSource& source);
    std::pair<Tile, const ImageSource*> cut(TileName name);
    std::uint32_t add(Tile tile, const ImageSource* source, const Element& blame);
    std::uint32_t add_still(TileName name);

    Sources& sources_;
    MapVisuals& looks_;
    std::map<std::pair<std::string, std::string>, File> files_;  // By path and colour key.
    std::map<const ImageSource*, File*> files_by_source_;
    std::map<TileName, std::uint32_t> indices_;
    std::set<TileName> lacking_;
    std::vector<std::string> image_paths_;
    std::size_t bytes_ = 0;
    std::int64_t pixels_ = 0;
    std::size_t frames_ = 0;
};

}  // namespace shrapnel::content::tiled
