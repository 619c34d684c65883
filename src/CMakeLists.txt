# Adds a static library of the .cpp files in FOLDERS and their subfolders, and of those directly in FILES_IN.
# The files in EXCEPT are left out.
function(add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "FOLDERS;FILES_IN;EXCEPT;LINK")
  set(sources "")
  if(part_FOLDERS)
    list(TRANSFORM part_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part_FOLDERS})
  endif()
  foreach(folder ${part_FILES_IN})
    file(GLOB top_sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(APPEND sources ${top_sources})
  endforeach()
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM part_EXCEPT PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  list(REMOVE_ITEM sources ${part_EXCEPT})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE warnings ${part_LINK})
endfunction()

# One library for each folder. scripts/check_includes.py holds them to the same directions.
function(add_folder name)
  add_part(${name} FOLDERS ${name} LINK ${ARGN})
endfunction()

add_folder(engine PkgConfig::utf8proc PUBLIC fmt::fmt tl::expected)
add_folder(net PkgConfig::sodium PUBLIC engine)
add_folder(game PUBLIC engine)
add_folder(content PkgConfig::compression PkgConfig::sodium nlohmann_json::nlohmann_json
           pugixml::pugixml tomlplusplus::tomlplusplus PUBLIC game)
add_folder(protocol PkgConfig::compression PUBLIC net game)
add_folder(client PUBLIC protocol content)

# The variables of ui are a library of their own, since a config may set them in a build with no window too.
add_library(ui_settings STATIC ui/key_variable.cpp)
target_link_libraries(ui_settings PRIVATE warnings PUBLIC engine)

# platform and app are split further, so that the client part links with no server, SQLite, socket or thread.
# The browser client is linked that way, and so is tests/app/client_only.cpp.
# Each of the two has a folder for what differs between the systems. Emscripten counts as POSIX.
if(WIN32)
  set(system platform/windows)
  # These are compiled alone, so that scripts/tidy.py finds the flags of each.
  file(GLOB_RECURSE windows_sources CONFIGURE_DEPENDS ${system}/*.cpp)
  set_property(SOURCE ${windows_sources} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
else()
  set(system platform/posix)
endif()
add_part(platform FILES_IN platform ${system} LINK PUBLIC engine)
add_part(app_common FOLDERS app/common LINK PUBLIC client platform)
add_part(app_client FOLDERS app/client LINK nlohmann_json::nlohmann_json PUBLIC app_common ui_settings)

if(NOT SHRAPNEL_SERVER_ONLY)
  add_part(ui FOLDERS ui EXCEPT ui/key_variable.cpp LINK PUBLIC ui_settings client PkgConfig::imgui)
  add_part(platform_media FOLDERS platform/media
           LINK imgui_backends PkgConfig::imgui PkgConfig::sdl_media SDL2::SDL2 PUBLIC platform)
  add_part(app_window FOLDERS app/window LINK PUBLIC app_client ui platform_media)
endif()

target_include_directories(engine SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
target_include_directories(content SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})
set_property(SOURCE app/common/version.cpp PROPERTY COMPILE_DEFINITIONS SHRAPNEL_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  add_part(platform_web FOLDERS platform/web LINK SDL2::SDL2 PkgConfig::imgui PUBLIC platform net)
  add_part(app_web FOLDERS app/web LINK nlohmann_json::nlohmann_json PUBLIC app_window platform_web)
  return()
endif()

add_folder(server nlohmann_json::nlohmann_json PUBLIC protocol content)
add_part(platform_native FOLDERS platform/native platform/network ${system}/native
         LINK Boost::headers natpmp::natpmp nlohmann_json::nlohmann_json PkgConfig::miniupnpc PkgConfig::qrcodegen
              spdlog::spdlog SQLite::SQLite3 PUBLIC platform net Threads::Threads)
add_part(platform_tcp FOLDERS platform/tcp LINK Boost::headers PUBLIC platform_native)
add_part(app_server FOLDERS app/server
         LINK nlohmann_json::nlohmann_json PkgConfig::compression PUBLIC app_common server platform_tcp)
add_part(app FILES_IN app FOLDERS app/run
         LINK CLI11::CLI11 nlohmann_json::nlohmann_json PUBLIC app_client app_server)

# Beast is slow to optimise, and no frame waits for this code.
target_compile_options(platform_tcp PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(shrapnel app/main.cpp)
target_link_libraries(shrapnel PRIVATE warnings)

# The server-only build differs only in the libraries that it links here. Everything else has the same files and flags
# in both builds, so ccache serves one from the other. The full build has these two targets only for the linters.
add_part(platform_server_only FOLDERS platform/server_only LINK PUBLIC platform_native)
add_part(app_server_only FOLDERS app/server_only LINK PUBLIC app)
set_target_properties(platform_server_only app_server_only PROPERTIES EXCLUDE_FROM_ALL ON)
if(SHRAPNEL_SERVER_ONLY)
  target_link_libraries(platform_native PUBLIC platform_server_only)
  target_link_libraries(shrapnel PRIVATE app_server_only)
else()
  add_part(platform_sdl_net FOLDERS platform/sdl_net LINK PkgConfig::sdl_net SDL2::SDL2 PUBLIC platform_native)
  add_part(app_desktop FOLDERS app/desktop LINK app_window PUBLIC app)
  target_link_libraries(platform_native PUBLIC platform_media platform_sdl_net)
  target_link_libraries(shrapnel PRIVATE app_desktop)
endif()
