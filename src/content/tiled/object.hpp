// A Tiled object, merged with its template but not yet interpreted.
#pragma once

#include "content/tiled/cells.hpp"
#include "content/tiled/shape.hpp"

namespace shrapnel::content::tiled {

struct Object {
    enum class Form : std::uint8_t { rectangle, ellipse, capsule, outline };

    // For messages. They point into the map's documents.
    std::string_view written_type;
    std::string_view written_name;
    // These four are normalised by `letters_of`.
    std::string type;
    std::string name;
    std::optional<std::string> team;
    std::optional<std::string> weapon;
    std::optional<bool> solid;
    std::optional<bool> hints_solid;
    bool visible = true;
    Vec2f position;
    Vec2f size;
    double degrees = 0;
    Form form = Form::rectangle;
    std::shared_ptr<const Shape> outline;  // Of a polygon or polyline.
    Gid gid;
    Element tilesets;  // The template whose tilesets resolve `gid`; empty if the map's do.

    // False for a point.
    bool has_shape() const { return form == Form::outline || form == Form::ellipse || size != Vec2f{}; }
    // The object's outline in map pixels. `anchor` is the point, as a fraction of its size, that lies on
    // `position`.
    Shape shape(Vec2f anchor = {}) const;
    // Transforms a shape from the object's own space, whose origin is its upper left corner, to map pixels.
    Shape placed(Shape shape, Vec2f anchor) const;
    Vec2f middle(Vec2f anchor = {}) const;
};

class ObjectReader {
public:
    explicit ObjectReader(SourceFiles& sources) : sources_{sources} {}

    Object read(const Element& element);

private:
    SourceFiles& sources_;
    std::map<std::string, Object> templates_;
};

}  // namespace shrapnel::content::tiled
