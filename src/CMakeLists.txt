# One library for each folder. scripts/check_includes.py holds them to the same directions.
function(add_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE warnings ${ARGN})
endfunction()

add_folder(engine PkgConfig::utf8proc PUBLIC fmt::fmt tl::expected Threads::Threads)
add_folder(net PkgConfig::sodium PUBLIC engine)
add_folder(game PUBLIC engine)
add_folder(content PkgConfig::compression PkgConfig::sodium nlohmann_json::nlohmann_json
           pugixml::pugixml tomlplusplus::tomlplusplus PUBLIC game)
add_folder(protocol PkgConfig::compression PUBLIC net game)
add_folder(server nlohmann_json::nlohmann_json PUBLIC protocol content)
add_folder(client PUBLIC protocol content)
add_folder(ui PUBLIC client PkgConfig::imgui)
add_folder(platform imgui_backends PkgConfig::imgui PkgConfig::sdl_extras SDL2::SDL2 spdlog::spdlog
           SQLite::SQLite3 PkgConfig::miniupnpc PUBLIC net)
add_folder(app CLI11::CLI11 nlohmann_json::nlohmann_json PUBLIC server ui platform)

target_include_directories(platform SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
set_property(SOURCE app/version.cpp PROPERTY COMPILE_DEFINITIONS SHRAPNEL_VERSION="${PROJECT_VERSION}")

add_executable(shrapnel app/main.cpp)
target_link_libraries(shrapnel PRIVATE warnings app)
