#include "platform/folders.hpp"

#include <filesystem>

#include "platform/environment.hpp"

namespace shrapnel::platform {
namespace {

std::string xdg_folder(const char* variable, std::string_view under_home) {
    if (const auto folder = environment_variable(variable); folder && folder->starts_with('/'))
        return fmt::format("{}/shrapnel", *folder);
    const std::string home = environment_variable("HOME").value_or("");
    return fmt::format("{}/{}/shrapnel", home.empty() ? "." : home, under_home);
}

}  // namespace

UserFolders user_folders() {
    return {xdg_folder("XDG_CONFIG_HOME", ".config"), xdg_folder("XDG_DATA_HOME", ".local/share")};
}

std::vector<std::string> system_font_folders() {
    return {"/usr/share/fonts", "/usr/local/share/fonts"};
}

std::string program_path() {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).string();
}

}  // namespace shrapnel::platform
