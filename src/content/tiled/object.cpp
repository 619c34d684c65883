#include "content/tiled/object.hpp"

#include <algorithm>

namespace shrapnel::content::tiled {
namespace {

void apply(const Element& element, Object& object) {
    const auto number = [&](const char* key, float fallback) {
        return static_cast<float>(element.real(key, fallback));
    };
    if (!element.type().empty()) {
        object.written_type = element.type();
        object.type = letters_of(object.written_type);
    }
    if (element.has("name")) {
        object.written_name = element.text("name");
        object.name = letters_of(object.written_name);
    }
    if (const auto team = element.property("team")) object.team = letters_of(*team);
    if (const auto weapon = element.property("weapon")) object.weapon = letters_of(*weapon);
    if (const auto solid = element.solid()) object.solid = solid;
    if (const auto hint = element.hints_solid()) object.hints_solid = hint;
    if (element.has("visible")) object.visible = element.text("visible") != "0";
    object.position = {number("x", 0), number("y", 0)};
    object.size = {number("width", object.size.x), number("height", object.size.y)};
    object.degrees = element.real("rotation", object.degrees);
    if (auto outline = outline_of(element)) {
        object.outline = std::make_shared<const Shape>(std::move(*outline));
        object.form = Object::Form::outline;
    } else if (element.child("ellipse")) {
        object.form = Object::Form::ellipse;
    } else if (element.child("capsule")) {
        object.form = Object::Form::capsule;
    }
    if (element.has("gid")) {
        object.gid = {static_cast<std::uint32_t>(element.integer("gid", INT32_MIN, UINT32_MAX, 0))};
        object.tilesets = {};
    }
}

}  // namespace

Shape Object::placed(Shape shape, Vec2f anchor) const {
    for (Vec2f& corner : shape.corners)
        corner = position + rotated(corner - Vec2f{anchor.x * size.x, anchor.y * size.y}, degrees);
    return shape;
}

Shape Object::shape(Vec2f anchor) const {
    if (form == Form::outline) return placed(*outline, anchor);
    if (form == Form::rectangle) return placed(rectangle(size), anchor);
    return placed(form == Form::ellipse ? ellipse(size) : capsule(size), anchor);
}

Vec2f Object::middle(Vec2f anchor) const {
    return position + rotated({(0.5F - anchor.x) * size.x, (0.5F - anchor.y) * size.y}, degrees);
}

// Tiled has no nested templates, so a template's own `template` is ignored and cycles are impossible.
Object ObjectReader::read(const Element& element) {
    Object object;
    if (!element.text("template").empty()) {
        const auto [entry, is_new] = templates_.try_emplace(element.path("template"));
        if (is_new) {
            const Element root = sources_.follow(element, "template", "template");
            if (!root) element.refuse("the template {} is missing", entry->first);
            apply(root.child("object"), entry->second);
            entry->second.tilesets = root;
        }
        object = entry->second;
    }
    apply(element, object);
    return object;
}

}  // namespace shrapnel::content::tiled
