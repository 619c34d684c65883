#include "platform/folders.hpp"

#include "platform/environment.hpp"
#include "platform/file.hpp"
#include "platform/windows/win32.hpp"

namespace shrapnel::platform {

UserFolders user_folders() {
    const std::string folder =
        with_forward_slashes(environment_variable("APPDATA").value_or(".")) + "/Shrapnel";
    return {.config = folder, .data = folder};
}

// Windows has none of the game's fonts.
std::vector<std::string> system_font_folders() {
    return {};
}

std::string program_path() {
    constexpr DWORD max_path_bytes = 32768;
    std::string path(max_path_bytes, '\0');
    path.resize(::GetModuleFileNameA(nullptr, path.data(), max_path_bytes));
    return path;
}

}  // namespace shrapnel::platform
