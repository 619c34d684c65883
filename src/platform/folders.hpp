// Where the user's files, the game's assets and the fonts are.
#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"

namespace shrapnel::platform {

struct UserFolders {
    std::string config;
    std::string data;
};

// The XDG folders, or one folder under %APPDATA%. posix/ and windows/ each implement these three.
UserFolders user_folders();
std::vector<std::string> system_font_folders();
// The running program's file. It is empty if the system does not say, as in a browser. What is looked for
// beside the program is then looked for in the working directory.
std::string program_path();

// Finds the assets beside the program, or under the prefix where it is installed.
Result<std::string> assets_folder();

// A path is empty if that font was not found.
struct FontFiles {
    std::string regular;
    std::string bold;
    std::string mono;
    std::string cjk;
};

// A font in the folder `fonts` beside the program comes before the system's.
FontFiles find_fonts();

}  // namespace shrapnel::platform
