find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(PYTHON NAMES python3 HINTS /usr/bin REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/memory_files.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC warnings engine)

add_library(test_harness STATIC support/arena.cpp)
target_link_libraries(test_harness PUBLIC test_support server client)

if(SHRAPNEL_FUZZ)
  file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
  add_executable(fuzzer ${sources})
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE test_harness)
  return()
endif()

# One program for each folder, linked with no more than that folder needs.
function(add_folder_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*_test.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main GTest::gmock ${ARGN})
  # Test bodies are glue: optimising them takes longer than running them.
  target_compile_options(${name}_tests PRIVATE -O0)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=200" TIMEOUT 900)
endfunction()

add_folder_tests(engine engine)
add_folder_tests(net net rapidcheck)
add_folder_tests(game game content)
add_folder_tests(content content)
add_folder_tests(protocol protocol rapidcheck)
add_folder_tests(server server)
add_folder_tests(client client)
add_folder_tests(match test_harness)
add_folder_tests(ui ui)
add_folder_tests(platform platform SDL2::SDL2)
add_folder_tests(app app test_harness SDL2::SDL2)
target_compile_definitions(app_tests PRIVATE SHRAPNEL_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

# Not run here, but compiled with everything else so that they cannot rot.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_targets OBJECT ${sources})
target_link_libraries(fuzz_targets PRIVATE test_harness)

add_executable(final_hashes determinism/final_hashes.cpp)
target_link_libraries(final_hashes PRIVATE test_support content)

find_package(benchmark REQUIRED)
add_executable(rollback_bench ../bench/rollback_bench.cpp)
target_link_libraries(rollback_bench PRIVATE test_support content benchmark::benchmark)
add_executable(picture_bench ../bench/picture_bench.cpp)
target_link_libraries(picture_bench PRIVATE warnings ui platform SDL2::SDL2 benchmark::benchmark)

# The real program, driven from outside.
file(GLOB scripts CONFIGURE_DEPENDS e2e/test_*.py)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  add_test(NAME e2e.${name} COMMAND ${PYTHON} -B ${script})
  set_tests_properties(e2e.${name} PROPERTIES ENVIRONMENT SHRAPNEL=$<TARGET_FILE:shrapnel> LABELS e2e TIMEOUT 900)
endforeach()
