// Converts Tiled's JSON to the tree that its XML would give. The conversion is streaming (SAX), because a
// tree of JSON values would take 16 bytes for each cell.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "content/tiled/document.hpp"

namespace shrapnel::content::tiled {
namespace {

struct List {
    std::string_view key;
    const char* item;
    bool wrapped = false;  // The items go inside an element named after the key.
};

constexpr std::array lists{List{"layers", "layer"},          List{"tilesets", "tileset"},
                           List{"objects", "object"},        List{"tiles", "tile"},
                           List{"chunks", "chunk"},          List{"properties", "property", true},
                           List{"animation", "frame", true}, List{"polygon", "vertex", true},
                           List{"polyline", "vertex", true}};

void gather_image(pugi::xml_node node) {
    if (!node.attribute("image")) return;
    pugi::xml_node image = node.append_child("image");
    for (const auto& [json, xml] : {std::pair{"image", "source"},
                                    {"imagewidth", "width"},
                                    {"imageheight", "height"},
                                    {"transparentcolor", "trans"}})
        image.append_attribute(xml) = node.attribute(json).value();
}

// Before Tiled 1.2, a tileset kept its tiles and their properties in two separate objects, keyed by tile id.
void gather_old_tiles(pugi::xml_node tileset) {
    for (const char* key : {"tiles", "tileproperties"}) {
        for (const pugi::xml_node holder = tileset.child(key); pugi::xml_node entry = holder.first_child();) {
            const std::string id = entry.name();
            const bool whole_tile = std::string_view{key} == "tiles";
            pugi::xml_node tile = whole_tile ? tileset.append_move(entry) : tileset.append_child("tile");
            entry.set_name(whole_tile ? "tile" : "properties");
            if (!whole_tile) tile.append_move(entry);
            tile.append_attribute("id") = id.c_str();
        }
    }
}

void make_like_xml(pugi::xml_node node) {
    const std::string_view name = node.name();
    if (name == "properties") return;
    gather_image(node);
    if (name == "tileset") gather_old_tiles(node);
    if (name == "object") {
        for (const char* shape : {"ellipse", "capsule", "point", "text"}) {
            if (node.attribute(shape).as_bool()) node.append_child(shape);
        }
    } else if (name == "layer") {
        if (const std::string type = node.attribute("type").value(); type != "tilelayer")
            node.set_name(type.c_str());
        node.remove_attribute("type");
    }
}

// On an error, the JSON parser makes several copies of everything since the last string or number began.
// Limiting that distance beforehand bounds the memory that a broken file can take.
void check_token_lengths(const Document& document) {
    constexpr std::size_t longest_gap = 64 << 10;
    constexpr std::size_t longest_string = 22 << 20;  // The largest layer in base64.
    const std::string_view text = document.text;
    const auto is_digit = [&](std::size_t at) { return text[at] >= '0' && text[at] <= '9'; };
    for (std::size_t at = 1, start = 0; at < text.size(); ++at) {
        const bool is_string = text[at] == '"';
        if (is_string || (is_digit(at) && !is_digit(at - 1))) start = at;
        if (is_string) {
            for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
        }
        if (at - start > (is_string ? longest_string : longest_gap)) {
            throw LoadError{fmt::format("{}: broken JSON: {} is too long",
                                        document.location(static_cast<std::ptrdiff_t>(start)),
                                        is_string ? "a string" : "a number or a gap")};
        }
        if (is_string) start = at;
    }
}

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    TreeBuilder(Document& document, const char* kind, std::size_t& nodes_left)
        : document_{document}, key_{kind}, nodes_left_{nodes_left}, open_{{document.tree}} {}

    bool null() override { return scalar(""); }
    bool boolean(bool value) override { return scalar(value ? "1" : "0"); }
    bool number_integer(number_integer_t value) override { return scalar(fmt::format_int{value}.c_str()); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(fmt::format_int{value}.c_str()); }
    bool number_float(number_float_t /*value*/, const string_t& text) override {
        return scalar(text.c_str());
    }
    bool binary(binary_t& /*value*/) override { return true; }
    bool string(string_t& value) override {
        if (open_.back().item || key_ != "data") return scalar(value.c_str());
        return add("data").text().set(value.c_str());
    }
    bool key(string_t& value) override {
        key_ = value;
        return true;
    }

    bool start_object(std::size_t /*count*/) override {
        return enter({add(open_.back().item ? open_.back().item : key_.c_str())});
    }
    bool end_object() override {
        const pugi::xml_node node = open_.back().node;
        open_.pop_back();
        make_like_xml(node);
        return true;
    }

    bool start_array(std::size_t /*count*/) override {
        const OpenNode& outer = open_.back();
        if (outer.item) return enter({outer.node, "item"});
        if (key_ == "data") return enter({add("data"), "item", true});
        const auto list = std::ranges::find(lists, key_, &List::key);
        if (list == lists.end()) return enter({outer.node, "item"});
        return enter({list->wrapped ? add(key_.c_str()) : outer.node, list->item});
    }
    bool end_array() override {
        if (OpenNode& array = open_.back(); array.is_cells) {
            array.node.append_attribute("encoding") = "csv";
            array.node.text().set(std::exchange(cells_, {}).c_str());
        }
        open_.pop_back();
        return true;
    }

    bool parse_error(std::size_t offset, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        std::string_view why = error.what();
        why = why.substr(0, why.find("; last read"));
        const auto dash = why.find(" - ");
        throw LoadError{
            fmt::format("{}: broken JSON: {}", document_.location(static_cast<std::ptrdiff_t>(offset)),
                        why.substr(dash == std::string_view::npos ? why.find(' ') + 1 : dash + 3, 100))};
    }

private:
    struct OpenNode {
        pugi::xml_node node;
        const char* item = nullptr;  // For an array, the element name of its items.
        bool is_cells = false;
    };

    void spend(std::size_t nodes) {
        if (nodes_left_ < nodes) refuse_too_many_nodes(document_);
        nodes_left_ -= nodes;
    }

    pugi::xml_node add(const char* name) {
        spend(2);
        return open_.back().node.append_child(name);
    }

    bool enter(const OpenNode& inner) {
        // A JSON array and its item count as one level of XML.
        if (std::ssize(open_) > std::ptrdiff_t{2} * max_depth) refuse_too_deep(document_.path);
        open_.push_back(inner);
        return true;
    }

    bool scalar(const char* text) {
        OpenNode& outer = open_.back();
        if (outer.is_cells) {
            cells_.append(text).push_back(',');
        } else if (!outer.item) {
            spend(key_ == "image" ? 6 : 1);
            outer.node.append_attribute(key_.c_str()) = text;
        }
        return true;
    }

    Document& document_;
    std::string key_;
    std::size_t& nodes_left_;
    std::vector<OpenNode> open_;
    std::string cells_;
};

}  // namespace

void parse_json(Document& document, const char* kind, std::size_t& nodes_left) {
    check_token_lengths(document);
    TreeBuilder builder{document, kind, nodes_left};
    nlohmann::json::sax_parse(document.text, &builder);
    document.text = std::string{};
    pugi::xml_node root = document.tree.document_element();
    if (const std::string type = root.attribute("type").value(); !type.empty()) root.set_name(type.c_str());
    root.remove_attribute("type");
}

}  // namespace shrapnel::content::tiled
