#include "platform/folders.hpp"

#include <array>

#include "platform/file.hpp"
#include "platform/system_path.hpp"

namespace shrapnel::platform {
namespace {

std::filesystem::path program_folder() {
    return system_path(program_path()).parent_path();
}

std::string find_font(std::string_view name) {
    std::vector<std::string> roots = system_font_folders();
    roots.insert(roots.begin(), path_text(program_folder() / "fonts"));
    std::error_code error;
    for (const std::string& root : roots) {
        for (std::filesystem::recursive_directory_iterator entry{system_path(root), error}, end; entry != end;
             entry.increment(error)) {
            if (entry->path().filename() == name) return path_text(entry->path());
        }
    }
    return {};
}

}  // namespace

Result<std::string> assets_folder() {
    const std::filesystem::path programs = program_folder();
    const std::array folders{
        with_forward_slashes(path_text(programs / "assets")),
        with_forward_slashes(path_text(programs.parent_path() / "share/shrapnel/assets"))};
    for (const std::string& folder : folders) {
        if (std::error_code error; std::filesystem::is_directory(system_path(folder), error)) return folder;
    }
    return fail(
        "the game's assets are missing; if it came in an archive, unpack all of it first (there is no folder "
        "{} or {})",
        folders[0], folders[1]);
}

FontFiles find_fonts() {
    return {find_font("DejaVuSans.ttf"), find_font("DejaVuSans-Bold.ttf"), find_font("DejaVuSansMono.ttf"),
            find_font("wqy-microhei.ttc")};
}

}  // namespace shrapnel::platform
