find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(throng_test_support STATIC ${support_sources})
throng_configure(throng_test_support)
target_include_directories(throng_test_support
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(throng_test_support PUBLIC throng::throng hwy::hwy GTest::gtest_main)

# One program, <folder>_tests, from the sources in a folder. Further arguments are libraries.
function(throng_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    throng_configure(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE throng_test_support ${ARGN})
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST)
  endif()
endfunction()

throng_add_tests(base)
throng_add_tests(nav)
throng_add_tests(influence rapidcheck)
throng_add_tests(crowd)

if(THRONG_BUILD_IO)
  find_package(RecastNavigation REQUIRED COMPONENTS Detour)
  throng_add_tests(io throng::io RecastNavigation::Detour)
  target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(io_tests SYSTEM PRIVATE ${THRONG_STB_INCLUDE_DIR})
  set(THRONG_SAMPLE_DIR ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Public levels and navmeshes. Without them, the tests that read them are skipped")
  target_compile_definitions(io_tests PRIVATE THRONG_SAMPLE_DIR="${THRONG_SAMPLE_DIR}")
endif()

if(THRONG_BUILD_DETOUR)
  find_package(RecastNavigation REQUIRED COMPONENTS Detour DetourTileCache)
  throng_add_tests(detour throng::detour RecastNavigation::DetourTileCache)
  # Compiled only, since the system's Detour has 32-bit refs.
  add_library(throng_detour_refs64 OBJECT)
  throng_configure(throng_detour_refs64)
  set_target_properties(throng_detour_refs64 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_compile_definitions(throng_detour_refs64 PRIVATE DT_POLYREF64)
  target_link_libraries(throng_detour_refs64 PRIVATE throng::detour_source RecastNavigation::Detour)
  if(NOT MSVC)
    target_compile_options(throng_detour_refs64 PRIVATE -fno-exceptions -fno-rtti)
  endif()
endif()

if(THRONG_BUILD_COMMAND AND UNIX)
  find_package(nlohmann_json 3.11 CONFIG REQUIRED)
  throng_add_tests(cli nlohmann_json::nlohmann_json)
  add_dependencies(cli_tests throng_command)
  target_compile_definitions(cli_tests PRIVATE THRONG_COMMAND="$<TARGET_FILE:throng_command>"
    THRONG_EXAMPLE_DIR="${PROJECT_SOURCE_DIR}/examples")
endif()

if(THRONG_BUILD_BENCH)
  add_test(NAME Bench.PlaysEveryEngine COMMAND throng_bench --seconds 0.5 town1k)
  add_test(NAME Bench.BothWaysOfInfluenceAgree COMMAND throng_bench_influence --quick)
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/open_team_mate open_team_mate)
add_test(NAME Example.PicksTheOpenTeamMate COMMAND open_team_mate)
set_tests_properties(Example.PicksTheOpenTeamMate PROPERTIES
  PASS_REGULAR_EXPRESSION "Pass to the right wing")

add_subdirectory(package)
