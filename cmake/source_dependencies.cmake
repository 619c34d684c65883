# The client's libraries for a cross build, compiled from the distribution's source packages, which
# scripts/fetch-sources unpacks. The targets have the same names as in dependencies.cmake.
enable_language(C)
set(SHRAPNEL_SOURCES "" CACHE PATH "The folder that scripts/fetch-sources has filled")

# Adds a static library of the files of PACKAGE that match FILES and not the regular expression EXCEPT.
function(add_source_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "PACKAGE;EXCEPT" "FILES;INCLUDE;DEFINE;LINK")
  set(root ${SHRAPNEL_SOURCES}/${library_PACKAGE})
  list(TRANSFORM library_FILES PREPEND ${root}/)
  list(TRANSFORM library_INCLUDE PREPEND ${root}/)
  file(GLOB sources ${library_FILES})
  if(library_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${library_EXCEPT})
  endif()
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${name} SYSTEM PUBLIC ${library_INCLUDE})
  target_compile_definitions(${name} PRIVATE ${library_DEFINE})
  target_compile_options(${name} PRIVATE -w)
  target_link_libraries(${name} PUBLIC ${library_LINK})
endfunction()

function(add_library_name name)
  add_library(${name} INTERFACE IMPORTED)
  target_link_libraries(${name} INTERFACE ${ARGN})
endfunction()

set(sdl_files . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file filesystem/emscripten haptic
    haptic/dummy joystick joystick/emscripten loadso/dlopen render render/opengles2 render/software sensor sensor/dummy
    stdlib thread thread/generic timer timer/unix video video/dummy video/emscripten video/yuv2rgb)
list(TRANSFORM sdl_files REPLACE ".+" "src/\\0/*.c")
add_source_library(sdl PACKAGE libsdl2 FILES ${sdl_files} INCLUDE include)
add_source_library(sdl_image PACKAGE libsdl2-image FILES IMG*.c INCLUDE . LINK sdl
                   DEFINE USE_STBIMAGE LOAD_PNG LOAD_JPG LOAD_GIF LOAD_BMP)
add_source_library(sdl_mixer PACKAGE libsdl2-mixer INCLUDE include src src/codecs LINK sdl DEFINE MUSIC_WAV
                   FILES src/*.c src/codecs/load_*.c src/codecs/music_wav.c src/codecs/mp3utils.c)
add_source_library(imgui PACKAGE imgui FILES imgui*.cpp EXCEPT _demo INCLUDE .)
add_source_library(imgui_backends PACKAGE imgui FILES backends/imgui_impl_sdl*.cpp EXCEPT "3\\.cpp$" INCLUDE backends
                   LINK imgui sdl)
add_source_library(zstd PACKAGE libzstd FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c INCLUDE lib
                   DEFINE ZSTD_DISABLE_ASM)
add_source_library(zlib PACKAGE zlib FILES *.c EXCEPT "/gz[a-z]*\\.c$" INCLUDE .)
add_source_library(pugixml PACKAGE pugixml FILES src/pugixml.cpp INCLUDE src)
add_source_library(utf8proc PACKAGE utf8proc FILES utf8proc.c INCLUDE .)

# libsodium's configure script would write version.h. The copy that it ships for Visual Studio is the same.
set(sodium_files *.c */*.c */*/*.c */*/*/*.c)
list(TRANSFORM sodium_files PREPEND src/libsodium/*/)
add_source_library(sodium PACKAGE libsodium FILES ${sodium_files} DEFINE CONFIGURED=1 NATIVE_LITTLE_ENDIAN
                   INCLUDE src/libsodium/include)
configure_file(${SHRAPNEL_SOURCES}/libsodium/builds/msvc/version.h include/sodium/version.h COPYONLY)
target_include_directories(sodium PRIVATE ${SHRAPNEL_SOURCES}/libsodium/src/libsodium/include/sodium
                                          ${PROJECT_BINARY_DIR}/include/sodium)
target_compile_options(sodium INTERFACE -idirafter${SHRAPNEL_SOURCES}/libsodium/src/libsodium/include/sodium)

# Header-only libraries are the installed ones. Only their own folders are put on the include path, since the rest
# of /usr/include is for this machine.
foreach(folder fast_float fmt nlohmann tl toml++ utf8cpp)
  file(CREATE_LINK /usr/include/${folder} ${PROJECT_BINARY_DIR}/include/${folder} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
set(FAST_FLOAT_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
set(UTFCPP_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
add_compile_definitions(FMT_HEADER_ONLY)
foreach(name fmt::fmt nlohmann_json::nlohmann_json tl::expected tomlplusplus::tomlplusplus)
  add_library_name(${name})
endforeach()

add_library_name(PkgConfig::compression zstd zlib)
add_library_name(PkgConfig::imgui imgui)
add_library_name(PkgConfig::sdl_media sdl_image sdl_mixer)
add_library_name(PkgConfig::sodium sodium)
add_library_name(PkgConfig::utf8proc utf8proc)
add_library_name(pugixml::pugixml pugixml)
add_library_name(SDL2::SDL2 sdl)
