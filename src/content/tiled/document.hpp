// Tiled's files as trees of elements. JSON is read into the same tree as XML, with TMX's names, so that all
// else knows one format.
#pragma once

#include <fmt/core.h>

#include <map>
#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <stdexcept>

#include "engine/io/devices.hpp"
#include "engine/io/files.hpp"

namespace shrapnel::content::tiled {

inline constexpr std::size_t max_text_bytes = 32 << 20;  // Of a map with its tilesets and templates.
inline constexpr std::size_t max_parts = 2'000'000;      // Their elements, attributes and texts.
inline constexpr int max_depth = 64;

// It ends the loading, and never leaves `load_map`.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Document {
    std::string path;
    std::string text;
    pugi::xml_document tree;
    bool json = false;

    // "path:line"
    std::string place(std::ptrdiff_t offset) const;
};

// One that is not there has no attributes and no children.
class Element {
public:
    Element() = default;
    Element(pugi::xml_node node, const Document* document) : node_{node}, document_{document} {}

    explicit operator bool() const { return !node_.empty(); }
    pugi::xml_node node() const { return node_; }
    std::string_view name() const { return node_.name(); }
    Element child(const char* name) const { return {node_.child(name), document_}; }
    // All if `name` is empty.
    template <typename Visit>
    void each(std::string_view name, const Visit& visit) const {
        for (const pugi::xml_node child : node_.children()) {
            if (child.type() == pugi::node_element && (name.empty() || name == child.name()))
                visit(Element{child, document_});
        }
    }

    bool has(const char* key) const { return !node_.attribute(key).empty(); }
    std::string_view text(const char* key) const { return node_.attribute(key).value(); }
    // These refuse what is no number or is out of range.
    double real(const char* key, double usual = 0) const;
    std::int64_t whole(const char* key, std::int64_t min, std::int64_t max,
                       std::optional<std::int64_t> usual) const;
    Point point(const char* x, const char* y, std::int32_t min, std::int32_t max,
                std::optional<Point> usual) const;
    std::optional<Color> color(const char* key) const;
    // Its `class`, which older and newer versions call `type`.
    std::string_view type() const { return text("type").empty() ? text("class") : text("type"); }
    // By its name in any letter case.
    std::optional<std::string_view> property(std::string_view name) const;
    // What its property `solid` or `collides` says.
    std::optional<bool> solid() const;
    // The file that the attribute names, which is relative to this one.
    std::string path(const char* key) const;

    // The file, the line and what it is.
    std::string place() const;
    template <typename... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        throw Refusal{place() + ": " + fmt::format(format, std::forward<Args>(args)...)};
    }

private:
    pugi::xml_node node_;
    const Document* document_ = nullptr;
};

// The files of one map, and what there is to say of them.
class Sources {
public:
    static constexpr std::size_t max_warnings = 50;

    explicit Sources(const Files& files) : files_{files} {}

    const Files& files() const { return files_; }
    Element open_map(const std::string& path) { return open(path, "map"); }
    // The tileset or template that an attribute names.
    Element follow(const Element& from, const char* key, const char* kind);

    template <typename... Args>
    void warn(const Element& about, fmt::format_string<Args...> format, Args&&... args) {
        if (warnings_.size() < max_warnings) {
            warnings_.push_back(about.place() + ": " + fmt::format(format, std::forward<Args>(args)...));
        } else {
            ++left_out_;
        }
    }
    std::vector<std::string> warnings() const;

private:
    Element open(const std::string& path, const char* kind);
    void parse_xml(Document& document);

    const Files& files_;
    std::map<std::string, Document> documents_;
    std::size_t bytes_left_ = max_text_bytes;
    std::size_t parts_left_ = max_parts;
    std::vector<std::string> warnings_;
    std::size_t left_out_ = 0;
};

// In json.cpp. It fills `document.tree` with a root named `kind`, and takes what it uses from `parts_left`.
void parse_json(Document& document, const char* kind, std::size_t& parts_left);

[[noreturn]] void refuse_parts(const Document& document);
[[noreturn]] void refuse_depth(const std::string& place);

// Its letters in lower case, and nothing else: "Spawn_Point 2" is "spawnpoint".
std::string letters_of(std::string_view text);

}  // namespace shrapnel::content::tiled
