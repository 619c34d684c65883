# Compiler settings for everything in the project.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_CHECKED "-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")

# Most of a small file's compile time goes to its headers, which a batch of files reads only once. Larger batches
# build faster from nothing, but make the rebuild after one edit slow.
set(CMAKE_UNITY_BUILD ${SHRAPNEL_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
if(DEFINED ENV{SHRAPNEL_BATCH_SIZE})
  set(CMAKE_UNITY_BUILD_BATCH_SIZE $ENV{SHRAPNEL_BATCH_SIZE})
endif()

# With paths made relative, those in __FILE__ too, a second clone is served from the first one's cache.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
find_program(CCACHE ccache)
if(CCACHE)
  # In its depend mode, ccache does not run the preprocessor a second time for a file that it has not seen.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1 ${CCACHE})
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

if(SHRAPNEL_SANITIZE)
  add_compile_options(-fsanitize=${SHRAPNEL_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SHRAPNEL_SANITIZE})
endif()

add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                          -Wno-missing-field-initializers -Wnon-virtual-dtor)
# In a batch these two would take one file's private names for a header's. They apply when files are compiled alone.
if(SHRAPNEL_UNITY)
  target_compile_options(warnings INTERFACE -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
if(SHRAPNEL_WERROR)
  target_compile_options(warnings INTERFACE -Werror)
endif()
