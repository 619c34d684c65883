// Tiled's files as trees of elements. JSON is converted to the same tree as XML, with TMX's names, so the
// rest of the loader handles only one format.
#pragma once

#include <fmt/core.h>

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <stdexcept>

#include "content/tiled/file_finder.hpp"
#include "engine/io/devices.hpp"
#include "engine/io/files.hpp"

namespace shrapnel::content::tiled {

inline constexpr std::size_t max_text_bytes = 32 << 20;  // For a map with its tilesets and templates.
inline constexpr std::size_t max_nodes = 2'000'000;      // XML nodes and attributes in those files.
inline constexpr int max_depth = 64;

// Aborts the loading. `load_map` catches it and returns it as an error.
struct LoadError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Document {
    std::string path;
    std::string text;
    pugi::xml_document tree;
    bool json = false;

    // Returns "path:line" for a byte offset.
    std::string location(std::ptrdiff_t offset) const;
};

// An XML element and its file. A missing element is safe to use, and has no attributes and no children.
class Element {
public:
    Element() = default;
    Element(pugi::xml_node node, const Document* document) : node_{node}, document_{document} {}

    explicit operator bool() const { return !node_.empty(); }
    pugi::xml_node node() const { return node_; }
    std::string_view name() const { return node_.name(); }
    Element child(const char* name) const { return {node_.child(name), document_}; }
    // Visits the child elements called `name`, or all of them if `name` is empty.
    template <typename Visit>
    void each(std::string_view name, const Visit& visit) const {
        for (const pugi::xml_node child : node_.children()) {
            if (child.type() == pugi::node_element && (name.empty() || name == child.name()))
                visit(Element{child, document_});
        }
    }

    bool has(const char* key) const { return !node_.attribute(key).empty(); }
    std::string_view text(const char* key) const { return node_.attribute(key).value(); }
    // The numeric getters throw LoadError for a value that is not a number or is out of range.
    double real(const char* key, double fallback = 0) const;
    std::int64_t integer(const char* key, std::int64_t min, std::int64_t max,
                         std::optional<std::int64_t> fallback) const;
    Point point(const char* x, const char* y, std::int32_t min, std::int32_t max,
                std::optional<Point> fallback) const;
    std::optional<Color> color(const char* key) const;
    // The element's `class`, which some versions of Tiled call `type`.
    std::string_view type() const { return text("type").empty() ? text("class") : text("type"); }
    // Finds a custom property, ignoring letter case. `name` must be in lower case.
    std::optional<std::string_view> property(std::string_view name) const;
    // The value of the custom property `solid` or `collides`, if the element has either.
    std::optional<bool> solid() const;
    // What the properties that other games use for this, such as `collision`, say of the element's solidity.
    std::optional<bool> hints_solid() const;
    const std::string& file() const { return document_->path; }
    // The folder of this element's file: empty, or with a slash at its end.
    std::string folder() const;
    // Resolves the path in an attribute, which is relative to this element's file.
    std::string path(const char* key) const;

    // Describes the element for a message: its file, its line and its name or id.
    std::string location() const;
    template <typename... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        throw LoadError{location() + ": " + fmt::format(format, std::forward<Args>(args)...)};
    }

private:
    pugi::xml_node node_;
    const Document* document_ = nullptr;
};

// Opens and owns the files of one map, enforces their shared size limits, and collects warnings.
class SourceFiles {
public:
    static constexpr std::size_t max_warnings = 50;

    explicit SourceFiles(const Files& files) : files_{files}, finder_{files} {}

    const Files& files() const { return files_; }
    Element open_map(const std::string& path);
    // Returns the path of the regular file that an attribute names. If the file is found somewhere else than
    // the attribute says, that is a warning.
    std::optional<std::string> locate(const Element& from, const char* key, const char* kind);
    // Opens the tileset or template that an attribute names. Returns an empty element if it is missing.
    Element follow(const Element& from, const char* key, const char* kind);

    template <typename... Args>
    void warn(const Element& about, fmt::format_string<Args...> format, Args&&... args) {
        if (warnings_.size() < max_warnings) {
            warnings_.push_back(about.location() + ": " + fmt::format(format, std::forward<Args>(args)...));
        } else {
            ++warnings_dropped_;
        }
    }
    // For the few warnings about the map as a whole, which are never dropped.
    void warn_of_map(std::string_view warning);
    std::vector<std::string> warnings() const;

private:
    Element open(const std::string& path, const char* kind);
    void parse_xml(Document& document);

    const Files& files_;
    FileFinder finder_;
    Element map_;
    std::map<std::string, Document> documents_;
    std::map<std::string, std::optional<std::string>> searched_;  // What the finder returned for each path.
    std::size_t bytes_left_ = max_text_bytes;
    std::size_t nodes_left_ = max_nodes;
    std::vector<std::string> warnings_;
    std::vector<std::string> map_warnings_;
    std::size_t warnings_dropped_ = 0;
};

// Defined in json.cpp. Fills `document.tree` under a root named `kind`, and subtracts the nodes that it
// creates from `nodes_left`.
void parse_json(Document& document, const char* kind, std::size_t& nodes_left);

[[noreturn]] void refuse_too_many_nodes(const Document& document);
[[noreturn]] void refuse_too_deep(const std::string& location);

// Makes a map's text fit to quote in a message.
std::string shortened(std::string_view text);

inline constexpr std::array wall_keywords{"wall",     "solid",   "collision", "collider",
                                          "obstacle", "blocked", "blocking"};

// Whether a name, normalised by `letters_of`, is one of the words for a wall.
bool means_walls(std::string_view letters);

// Keeps only the letters, in lower case, so that names match loosely: "Spawn_Point 2" becomes "spawnpoint".
std::string letters_of(std::string_view text);

}  // namespace shrapnel::content::tiled
