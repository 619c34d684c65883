// An object as its element and its template describe it, whatever it comes to mean.
#pragma once

#include "content/tiled/cells.hpp"
#include "content/tiled/shape.hpp"

namespace shrapnel::content::tiled {

struct Object {
    // These four hold only letters, in lower case.
    std::string type;
    std::string name;
    std::string team;
    std::string weapon;
    std::optional<bool> solid;
    bool visible = true;
    Vec2f position;
    Vec2f size;
    double degrees = 0;
    std::shared_ptr<const Shape> outline;
    bool round = false;
    Gid gid;
    Element tilesets;  // The template that has the tilesets for `gid`; else it is the map that does.

    // Where it stands. `anchor` is the share of its size that lies on its position.
    Shape shape(Vec2f anchor = {}) const;
    // Moves and turns a shape that is measured from its upper left corner.
    Shape placed(Shape shape, Vec2f anchor) const;
    Vec2f middle(Vec2f anchor = {}) const;
};

class ObjectReader {
public:
    explicit ObjectReader(Sources& sources) : sources_{sources} {}

    Object read(const Element& element);

private:
    Sources& sources_;
    std::map<std::string, Object> templates_;
};

}  // namespace shrapnel::content::tiled
