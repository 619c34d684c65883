# For the Linux tarball: points the targets of dependencies.cmake at static libraries. The names of these shared
# libraries change between releases of a distribution, or they are often not installed. SDL2, SDL2_image and
# SDL2_mixer stay shared, since they must fit the system's display and sound.
#
# Compiler flags stay as they are wherever possible, so that ccache serves this build from the ordinary one.
include(cmake/source_library.cmake)
set(CMAKE_SKIP_RPATH ON)
# Otherwise the system's libpng, for one, would call this program's copy of zlib.
add_link_options(-Wl,--exclude-libs,ALL)

function(find_archive variable shared)
  cmake_path(GET shared STEM name)
  find_library(${name}_archive ${name}.a REQUIRED)
  set(${variable} ${${name}_archive} PARENT_SCOPE)
endfunction()

foreach(name compression imgui miniupnpc qrcodegen sdl_net sodium utf8proc)
  set(archives "")
  foreach(library ${${name}_LINK_LIBRARIES})
    if(NOT library MATCHES "/libSDL2\\.so$")
      find_archive(library ${library})
    endif()
    list(APPEND archives ${library})
  endforeach()
  set_property(TARGET PkgConfig::${name} PROPERTY INTERFACE_LINK_LIBRARIES ${archives})
endforeach()
find_archive(archive ${SQLite3_LIBRARY})
set_property(TARGET SQLite::SQLite3 PROPERTY IMPORTED_LOCATION ${archive})
find_archive(archive ${NATPMP_LIBRARY})
set_property(TARGET natpmp::natpmp PROPERTY IMPORTED_LOCATION ${archive})
set_property(TARGET pugixml::pugixml PROPERTY INTERFACE_LINK_LIBRARIES pugixml::static)

# Debian has no static fmt, spdlog or toml++. The first two are compiled here, and the third works from its headers.
add_source_library(fmt PACKAGE fmtlib FILES src/format.cc)
add_source_library(spdlog PACKAGE spdlog FILES src/*.cpp DEFINE SPDLOG_COMPILED_LIB SPDLOG_FMT_EXTERNAL)
foreach(name fmt spdlog)
  set_property(TARGET ${name}::${name} PROPERTY IMPORTED_LOCATION_NONE ${PROJECT_BINARY_DIR}/lib${name}.a)
  add_dependencies(${name}::${name} ${name})
endforeach()
set_property(TARGET tomlplusplus::tomlplusplus PROPERTY INTERFACE_COMPILE_OPTIONS "")
add_link_options(-Wl,--as-needed)
