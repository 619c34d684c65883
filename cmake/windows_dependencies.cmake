# Every library of the Windows build, static, and under the name that it has in dependencies.cmake.
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_definitions(_WIN32_WINNT=0x0A00 SDL_MAIN_HANDLED)
# The game needs Windows 10 version 1903, the first that lets a program use UTF-8 throughout.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-DNTDDI_VERSION=0x0A000007;-DWIN32_LEAN_AND_MEAN;-Wa,-mbig-obj>")
# Every thread gets as much stack as on Linux.
add_link_options(-static -Wl,--stack,8388608)
find_package(Threads REQUIRED)
include(cmake/source_library.cmake)
set(generated ${PROJECT_BINARY_DIR}/include)

set(sdl_files . atomic audio audio/directsound audio/disk audio/dummy audio/wasapi audio/winmm core/windows cpuinfo
    dynapi events file filesystem/windows haptic haptic/windows hidapi joystick joystick/hidapi joystick/virtual
    joystick/windows libm loadso/windows locale locale/windows misc misc/windows power power/windows render
    render/direct3d render/direct3d11 render/direct3d12 render/opengl render/opengles2 render/software sensor
    sensor/windows stdlib thread thread/windows timer timer/windows video video/dummy video/windows video/yuv2rgb)
list(TRANSFORM sdl_files REPLACE ".+" "src/\\0/*.c")
add_source_library(sdl PACKAGE libsdl2 FILES ${sdl_files} src/thread/generic/SDL_syscond.c DEFINE HAVE_LIBC
                   LINK gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm)
# mingw-w64 10 has too little of Windows.Gaming.Input. XInput, DirectInput and HID reach the same gamepads.
file(COPY ${SHRAPNEL_SOURCES}/libsdl2/include/ DESTINATION ${generated}/SDL2 PATTERN SDL_config_windows.h EXCLUDE)
file(READ ${SHRAPNEL_SOURCES}/libsdl2/include/SDL_config_windows.h config)
string(REPLACE "#define HAVE_WINDOWS_GAMING_INPUT_H 1" "" config "${config}")
file(GENERATE OUTPUT ${generated}/SDL2/SDL_config_windows.h CONTENT "${config}")
target_include_directories(sdl SYSTEM PUBLIC ${generated}/SDL2)
target_compile_options(sdl PRIVATE -idirafter${SHRAPNEL_SOURCES}/libsdl2/src/video/khronos)
# SDL's headers would make the program export every function.
target_compile_definitions(sdl PUBLIC DECLSPEC=)

# A map's images come from strangers, so they go to libpng and libjpeg, and not to SDL_image's old stb_image.
configure_file(${SHRAPNEL_SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${generated}/pnglibconf.h COPYONLY)
add_source_library(png PACKAGE libpng1.6 FILES png*.c EXCEPT "pngtest" INCLUDE . LINK zlib)

function(write_jpeg_headers)
  set(JPEG_LIB_VERSION 62)
  set(LIBJPEG_TURBO_VERSION_NUMBER 0)
  set(VERSION 0)
  set(BITS_IN_JSAMPLE 8)
  set(D_ARITH_CODING_SUPPORTED 1)
  set(INLINE inline)
  set(THREAD_LOCAL __thread)
  set(SIZE_T 8)
  foreach(header win/jconfig.h jconfigint.h jversion.h)
    cmake_path(GET header FILENAME name)
    configure_file(${SHRAPNEL_SOURCES}/libjpeg-turbo/${header}.in ${generated}/${name})
  endforeach()
endfunction()

write_jpeg_headers()
# The exceptions are programs, and files that other files include.
add_source_library(jpeg PACKAGE libjpeg-turbo FILES j*.c INCLUDE .
                   EXCEPT "/(jpegtran|jcstest|jcarith|jstdhuff|j[cd](col|mrg)(ext|565)|[a-z]*-tj)\\.c$")

add_source_library(sdl_image PACKAGE libsdl2-image FILES IMG*.c INCLUDE . LINK sdl png jpeg
                   DEFINE LOAD_PNG LOAD_JPG LOAD_GIF LOAD_BMP SDL_IMAGE_SAVE_JPG=0)
add_source_library(sdl_net PACKAGE libsdl2-net FILES SDLnet*.c INCLUDE . LINK sdl iphlpapi ws2_32)
include(cmake/cross_dependencies.cmake)
target_include_directories(png PRIVATE ${generated})
target_include_directories(jpeg PRIVATE ${generated})
target_compile_definitions(sodium PRIVATE HAVE_TI_MODE)

add_source_library(fmt PACKAGE fmtlib FILES src/format.cc INCLUDE include)
add_source_library(spdlog PACKAGE spdlog FILES src/*.cpp INCLUDE include LINK fmt)
target_compile_definitions(spdlog PUBLIC SPDLOG_COMPILED_LIB SPDLOG_FMT_EXTERNAL)

add_source_library(miniupnpc PACKAGE miniupnpc FILES src/*.c EXCEPT "test|valid|module|/upnpc\\.c|listdevices"
                   INCLUDE include LINK iphlpapi ws2_32)
target_compile_definitions(miniupnpc PUBLIC MINIUPNP_STATICLIB)
file(STRINGS ${SHRAPNEL_SOURCES}/miniupnpc/VERSION MINIUPNPC_VERSION)
configure_file(${SHRAPNEL_SOURCES}/miniupnpc/miniupnpcstrings.h.cmake ${generated}/miniupnpcstrings.h)
add_source_library(natpmp PACKAGE libnatpmp FILES natpmp.c getgateway.c wingettimeofday.c INCLUDE .
                   LINK iphlpapi ws2_32)
target_compile_definitions(natpmp PUBLIC NATPMP_STATICLIB)
add_source_library(qrcodegen PACKAGE qr-code-generator FILES cpp/qrcodegen.cpp)
# The game includes miniupnpc and qrcodegen as the distribution installs them.
file(CREATE_LINK ${SHRAPNEL_SOURCES}/miniupnpc/include ${generated}/miniupnpc SYMBOLIC)
file(CREATE_LINK ${SHRAPNEL_SOURCES}/qr-code-generator/cpp ${generated}/qrcodegen SYMBOLIC)

# SQLite's own makefile joins its sources into one file.
set(sqlite ${PROJECT_BINARY_DIR}/sqlite)
if(NOT EXISTS ${sqlite}/sqlite3.c)
  file(MAKE_DIRECTORY ${sqlite})
  execute_process(COMMAND make -f ${SHRAPNEL_SOURCES}/sqlite3/Makefile.linux-gcc TOP=${SHRAPNEL_SOURCES}/sqlite3
                          "BCC=gcc -w" sqlite3.c
                  WORKING_DIRECTORY ${sqlite} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
configure_file(${sqlite}/sqlite3.h ${generated}/sqlite3.h COPYONLY)
add_library(sqlite STATIC ${sqlite}/sqlite3.c)
# No frame waits for it, and -O2 takes twice as long to compile.
target_compile_options(sqlite PRIVATE -w -O1)
target_compile_definitions(sqlite PRIVATE SQLITE_OMIT_LOAD_EXTENSION)

use_installed_headers(boost CLI)
add_library_name(Boost::headers mswsock ws2_32)
add_library_name(CLI11::CLI11)
add_library_name(fmt::fmt fmt)
add_library_name(natpmp::natpmp natpmp)
add_library_name(PkgConfig::miniupnpc miniupnpc)
add_library_name(PkgConfig::qrcodegen qrcodegen)
add_library_name(PkgConfig::sdl_net sdl_net)
add_library_name(spdlog::spdlog spdlog)
add_library_name(SQLite::SQLite3 sqlite)
