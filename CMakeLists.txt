cmake_minimum_required(VERSION 3.22)
project(shrapnel VERSION 0.1.0 LANGUAGES CXX)

option(SHRAPNEL_TESTS "Build the tests" OFF)
option(SHRAPNEL_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
option(SHRAPNEL_UNITY "Compile the files of a folder in batches, which is much faster" ON)
option(SHRAPNEL_WERROR "Treat warnings as errors" OFF)
option(SHRAPNEL_PORTABLE "On Linux, link the small libraries statically, as the tarball needs" OFF)
option(SHRAPNEL_SERVER_ONLY "On Linux, build the program with no window, sound, SDL or ImGui" OFF)
set(SHRAPNEL_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

if(SHRAPNEL_SERVER_ONLY AND (WIN32 OR EMSCRIPTEN OR SHRAPNEL_TESTS OR SHRAPNEL_PORTABLE))
  message(FATAL_ERROR "SHRAPNEL_SERVER_ONLY is for Linux, and does not go with SHRAPNEL_TESTS or SHRAPNEL_PORTABLE.")
endif()

include(cmake/options.cmake)

if(EMSCRIPTEN)
  include(cmake/web.cmake)
  return()
endif()

if(WIN32)
  include(cmake/windows_dependencies.cmake)
  add_subdirectory(src)
  include(cmake/windows_program.cmake)
else()
  include(cmake/dependencies.cmake)
  add_subdirectory(src)
  include(cmake/install.cmake)
endif()

# The program looks for its assets beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets SYMBOLIC COPY_ON_ERROR)

if(SHRAPNEL_TESTS)
  set(CTEST_RESOURCE_SPEC_FILE ${PROJECT_BINARY_DIR}/test-resources.json)
  enable_testing()
  add_subdirectory(tests)
endif()
