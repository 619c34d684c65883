if(WIN32)
  include(windows.cmake)
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(PYTHON NAMES python3 HINTS /usr/bin REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/memory_files.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC warnings engine Threads::Threads)
if(SHRAPNEL_SANITIZE)
  target_compile_definitions(test_support PUBLIC SHRAPNEL_SANITIZED)
endif()

add_library(test_maps STATIC support/sample_maps.cpp)
target_link_libraries(test_maps PUBLIC test_support content PkgConfig::compression)

add_library(test_harness STATIC support/arena.cpp support/party.cpp)
target_link_libraries(test_harness PUBLIC test_maps server client)

add_library(bot_matches STATIC support/bot_matches.cpp)
target_link_libraries(bot_matches PUBLIC test_support content)

add_library(heap_count OBJECT support/heap_count.cpp)
target_link_libraries(heap_count PRIVATE test_support)

file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(fuzzer|[^/]*_test)\\.cpp$")
add_library(fuzz_targets STATIC ${sources})
target_link_libraries(fuzz_targets PUBLIC test_harness)
target_compile_definitions(fuzz_targets PUBLIC SHRAPNEL_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

if(SHRAPNEL_FUZZ)
  add_executable(fuzzer fuzz/fuzzer.cpp)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  return()
endif()

# A test that computes takes one of the machine's cores. An end-to-end test that mostly waits takes none, so up to
# three of those run beside them.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
file(CONFIGURE OUTPUT ${CTEST_RESOURCE_SPEC_FILE} CONTENT [[{
  "version": {"major": 1, "minor": 0},
  "local": [{"cores": [{"id": "0", "slots": @cores@}], "waiting": [{"id": "0", "slots": 3}]}]
}]])

# Sets `result` to the libraries of src/ that these targets link, directly or not.
function(find_linked_parts result)
  get_property(all_parts DIRECTORY ${PROJECT_SOURCE_DIR}/src PROPERTY BUILDSYSTEM_TARGETS)
  set(pending ${ARGN})
  set(seen "")
  set(parts "")
  while(pending)
    list(POP_FRONT pending name)
    if(TARGET ${name} AND NOT name IN_LIST seen)
      list(APPEND seen ${name})
      get_property(linked TARGET ${name} PROPERTY LINK_LIBRARIES)
      list(APPEND pending ${linked})
      if(name IN_LIST all_parts)
        list(APPEND parts ${name})
      endif()
    endif()
  endwhile()
  set(${result} ${parts} PARENT_SCOPE)
endfunction()

# One program for each folder, linked with no more than that folder needs.
function(add_folder_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*_test.cpp ${name}/posix/*_test.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main GTest::gmock ${ARGN})
  # Test bodies are glue: optimising them takes longer than running them.
  target_compile_options(${name}_tests PRIVATE -O0)
  # The linker keeps the first copy that it sees of an inline function. The game's libraries therefore go in front of
  # the tests, or they would call the tests' unoptimised copies. Under sanitizers that is up to five times slower.
  find_linked_parts(parts ${ARGN})
  list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>")
  target_link_options(${name}_tests PRIVATE -Wl,--whole-archive ${parts} -Wl,--no-whole-archive)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=200" LABELS ${name} TIMEOUT 900
                                  RESOURCE_GROUPS cores:1)
endfunction()

add_folder_tests(engine engine)
add_folder_tests(net net rapidcheck)
add_folder_tests(game game content)
add_folder_tests(balance bot_matches)
add_folder_tests(content test_maps)
target_compile_definitions(content_tests PRIVATE SHRAPNEL_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
add_folder_tests(protocol protocol rapidcheck)
add_folder_tests(server server)
add_folder_tests(client client)
add_folder_tests(match test_harness nlohmann_json::nlohmann_json)
add_folder_tests(migration test_harness)
add_folder_tests(feel test_harness)
add_folder_tests(rollback test_harness)
add_folder_tests(heap test_harness heap_count platform_native)
add_folder_tests(threads test_harness app_server)
add_folder_tests(fuzz fuzz_targets)
target_compile_options(fuzz_targets PRIVATE -O0)
add_folder_tests(ui ui)
add_folder_tests(platform platform_native Boost::headers SDL2::SDL2)
add_folder_tests(app app app_window test_harness SDL2::SDL2)
target_compile_definitions(app_tests PRIVATE SHRAPNEL_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

# The real program, driven from outside. The cost makes these start first, since they take longest.
add_custom_target(e2e_tests DEPENDS shrapnel)
function(add_e2e_test script)
  cmake_path(GET script STEM name)
  # These keep windows drawing, without a GPU, for all of their time.
  if(name MATCHES "^(test_windows|browser|browser_migration)$")
    set(resource cores)
  else()
    set(resource waiting)
  endif()
  add_test(NAME e2e.${name} COMMAND ${PYTHON} -B ${script})
  set_tests_properties(e2e.${name} PROPERTIES ENVIRONMENT SHRAPNEL=$<TARGET_FILE:shrapnel> LABELS e2e TIMEOUT 900
                                              SKIP_RETURN_CODE 77 RESOURCE_GROUPS ${resource}:1 COST 100)
endfunction()

file(GLOB scripts CONFIGURE_DEPENDS e2e/test_*.py)
foreach(script ${scripts})
  add_e2e_test(${script})
endforeach()

# Sanitizers would only make the rest slow to build and useless to run.
if(SHRAPNEL_SANITIZE)
  return()
endif()

foreach(name browser browser_hidden_tab browser_migration package)
  add_e2e_test(${CMAKE_CURRENT_SOURCE_DIR}/e2e/${name}.py)
endforeach()

# Every object file of the client part is linked in, used or not, so any call into the server fails the link.
add_executable(client_only app/client_only.cpp)
target_link_libraries(client_only PRIVATE warnings -Wl,--whole-archive app_window app_client app_common ui ui_settings
                                          client platform_media platform -Wl,--no-whole-archive)
add_dependencies(app_tests client_only)
add_test(NAME ClientOnly.RunsWithNoServerDatabaseOrThread
         COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/app/check_client_only.py $<TARGET_FILE:client_only> ${CMAKE_NM})
set_tests_properties(ClientOnly.RunsWithNoServerDatabaseOrThread PROPERTIES LABELS app TIMEOUT 900
                                                                            RESOURCE_GROUPS cores:1)

# Not run here, but compiled with everything else so that they cannot rot.
add_library(fuzzer_entry OBJECT fuzz/fuzzer.cpp)
target_link_libraries(fuzzer_entry PRIVATE fuzz_targets)
target_compile_options(fuzzer_entry PRIVATE -O0)

add_executable(final_hashes determinism/final_hashes.cpp)
target_link_libraries(final_hashes PRIVATE test_support content)

find_package(benchmark REQUIRED)
function(add_bench name)
  add_executable(${name} ../bench/${name}.cpp)
  target_link_libraries(${name} PRIVATE warnings ${ARGN})
endfunction()

add_bench(balance bot_matches)
add_bench(coding_trial test_harness)
add_bench(crowd_memory test_harness heap_count platform)
add_bench(floor_bench platform_native)
add_bench(render_bench ui platform_media SDL2::SDL2 benchmark::benchmark)
add_bench(rollback_bench test_support content benchmark::benchmark)
add_bench(server_bench test_harness platform_native benchmark::benchmark)
add_bench(soak test_harness heap_count)
