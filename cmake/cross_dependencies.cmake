# The libraries that the browser and Windows builds share. The including file has added `sdl` and `sdl_image`.
# The targets have the same names as in dependencies.cmake.
add_source_library(sdl_mixer PACKAGE libsdl2-mixer INCLUDE include src src/codecs LINK sdl
                   DEFINE MUSIC_OGG OGG_USE_STB FILES src/*.c src/codecs/load_*.c src/codecs/music_ogg_stb.c)
add_source_library(imgui PACKAGE imgui FILES imgui*.cpp EXCEPT _demo INCLUDE .)
add_source_library(imgui_backends PACKAGE imgui FILES backends/imgui_impl_sdl*.cpp EXCEPT "3\\.cpp$" INCLUDE backends
                   LINK imgui sdl)
add_source_library(zstd PACKAGE libzstd FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c INCLUDE lib
                   DEFINE ZSTD_DISABLE_ASM)
add_source_library(zlib PACKAGE zlib FILES *.c EXCEPT "/gz[a-z]*\\.c$" INCLUDE .)
add_source_library(pugixml PACKAGE pugixml FILES src/pugixml.cpp INCLUDE src)
add_source_library(utf8proc PACKAGE utf8proc FILES utf8proc.c INCLUDE .)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

# libsodium's configure script would write version.h. The copy that it ships for Visual Studio is the same.
set(sodium_files *.c */*.c */*/*.c */*/*/*.c)
list(TRANSFORM sodium_files PREPEND src/libsodium/*/)
add_source_library(sodium PACKAGE libsodium FILES ${sodium_files} DEFINE CONFIGURED=1 NATIVE_LITTLE_ENDIAN
                   INCLUDE src/libsodium/include)
configure_file(${SHRAPNEL_SOURCES}/libsodium/builds/msvc/version.h include/sodium/version.h COPYONLY)
target_include_directories(sodium PRIVATE ${SHRAPNEL_SOURCES}/libsodium/src/libsodium/include/sodium
                                          ${PROJECT_BINARY_DIR}/include/sodium)
target_compile_definitions(sodium PUBLIC SODIUM_STATIC)
target_compile_options(sodium INTERFACE -idirafter${SHRAPNEL_SOURCES}/libsodium/src/libsodium/include/sodium)

use_installed_headers(fast_float nlohmann tl toml++ utf8cpp)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
set(FAST_FLOAT_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
set(UTFCPP_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
foreach(name nlohmann_json::nlohmann_json tl::expected tomlplusplus::tomlplusplus)
  add_library_name(${name})
endforeach()

add_library_name(PkgConfig::compression zstd zlib)
add_library_name(PkgConfig::imgui imgui)
add_library_name(PkgConfig::sdl_media sdl_image sdl_mixer)
add_library_name(PkgConfig::sodium sodium)
add_library_name(PkgConfig::utf8proc utf8proc)
add_library_name(pugixml::pugixml pugixml)
add_library_name(SDL2::SDL2 sdl)
