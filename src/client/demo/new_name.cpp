#include "client/demo/new_name.hpp"

#include <algorithm>
#include <array>

#include "engine/text.hpp"

namespace shrapnel::client::demo {
namespace {

// Windows opens a device for these names, whatever extension follows.
bool names_a_device(std::string_view name) {
    constexpr std::array<std::string_view, 6> devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
    const std::string stem = lower_ascii(compatibility_form(trim(name.substr(0, name.find('.')))));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         stem.back() >= '0' && stem.back() <= '9';
    return is_port || std::ranges::count(devices, stem) > 0;
}

}  // namespace

Result<std::string> parse_new_name(std::string_view typed, std::span<const ListedDemo> demos) {
    constexpr std::string_view extension = ".demo";
    constexpr std::size_t max_characters = 64;
    typed = trim(typed);
    if (typed.ends_with(extension)) typed.remove_suffix(extension.size());
    std::string name = composed(trim(typed));
    if (name.empty()) return fail("a demo's name cannot be empty");
    if (name.find_first_of("/\\:") != std::string::npos)
        return fail(R"(a demo's name cannot be a path, so it has no / \ or :)");
    if (name.find_first_of("<>\"|?*") != std::string::npos)
        return fail(R"(a demo's name cannot have any of < > " | ? *)");
    if (name.starts_with('.')) return fail("a demo's name cannot start with a dot");
    if (name != clean_line(name, max_characters, max_demo_name_bytes))
        return fail("a demo's name is one line of up to {} visible characters", max_characters);
    if (names_a_device(name)) return fail("the name \"{}\" is reserved on Windows", name);
    if (std::ranges::count(demos, name, &ListedDemo::name) > 0)
        return fail("there is already a demo \"{}\"", name);
    return name;
}

}  // namespace shrapnel::client::demo
