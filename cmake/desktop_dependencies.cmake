# SDL and Dear ImGui, which the server-only build does without.
find_package(SDL2 REQUIRED)
pkg_check_modules(sdl_media REQUIRED IMPORTED_TARGET SDL2_image SDL2_mixer)
pkg_check_modules(sdl_net REQUIRED IMPORTED_TARGET SDL2_net)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# Dear ImGui's SDL backends were renamed in 1.89, and some packages ship them only as source among the
# documentation. Whichever the library lacks is compiled from there.
set(IMGUI_BACKENDS_DIR "" CACHE PATH "A folder with the sources of Dear ImGui's backends")
find_path(IMGUI_BACKEND_HEADERS NAMES imgui_impl_sdl2.h imgui_impl_sdl.h
          HINTS ${imgui_INCLUDE_DIRS} ${IMGUI_BACKENDS_DIR} PATH_SUFFIXES backends REQUIRED)
add_library(imgui_backends INTERFACE)
target_include_directories(imgui_backends SYSTEM INTERFACE ${IMGUI_BACKEND_HEADERS})

function(require_imgui_backend name symbol)
  list(GET imgui_LINK_LIBRARIES 0 library)
  file(STRINGS ${library} found REGEX ${symbol} LIMIT_COUNT 1)
  if(found)
    return()
  endif()
  find_file(IMGUI_SOURCE_${name} NAMES imgui_impl_${name}2.cpp imgui_impl_${name}.cpp
            HINTS ${IMGUI_BACKENDS_DIR} ${PROJECT_SOURCE_DIR}/.cache/imgui-backends
                  /usr/share/doc/libimgui-dev/examples/backends)
  if(NOT IMGUI_SOURCE_${name})
    message(FATAL_ERROR "Dear ImGui's ${name} backend is neither in ${library} nor to be found as source. "
                        "Run scripts/setup, or set IMGUI_BACKENDS_DIR to the backends of ImGui ${imgui_VERSION}.")
  endif()
  add_library(imgui_${name} STATIC ${IMGUI_SOURCE_${name}})
  target_include_directories(imgui_${name} SYSTEM PRIVATE ${IMGUI_BACKEND_HEADERS})
  target_link_libraries(imgui_${name} PRIVATE PkgConfig::imgui SDL2::SDL2)
  target_link_libraries(imgui_backends INTERFACE imgui_${name})
endfunction()

require_imgui_backend(sdl ImGui_ImplSDL2_NewFrame)
require_imgui_backend(sdlrenderer "ImGui_ImplSDLRenderer2?_NewFrame")
