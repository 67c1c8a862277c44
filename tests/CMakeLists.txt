find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(throng_test_support STATIC ${support_sources})
throng_configure(throng_test_support)
target_include_directories(throng_test_support
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(throng_test_support PUBLIC throng::throng hwy::hwy GTest::gtest_main)

set(THRONG_SAMPLE_DIR ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
  "Public levels and navmeshes. Without them, the tests that read them are skipped")

# One program, <folder>_tests, from the sources in the current folder. Arguments are libraries.
# With RECURSE, the sources in its subfolders count too.
function(throng_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg RECURSE "" "")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  if(arg_RECURSE)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  else()
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  endif()
  add_executable(${folder}_tests ${sources})
  throng_configure(${folder}_tests)
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${folder}_tests PRIVATE throng_test_support ${arg_UNPARSED_ARGUMENTS})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(REMOVE_FILENAME folder)
  add_subdirectory(${folder})
endforeach()

if(THRONG_BUILD_BENCH)
  add_test(NAME Bench.PlaysEveryEngine COMMAND throng_bench --seconds 0.5 town1k building)
  add_test(NAME Bench.TimesSavesAndBulkCalls
    COMMAND throng_bench --seconds 0.1 --scale 0.05 rollback bulk)
  add_test(NAME Bench.BothWaysOfInfluenceAgree COMMAND throng_bench_influence --quick)
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/open_team_mate open_team_mate)
add_test(NAME Example.PicksTheOpenTeamMate COMMAND open_team_mate)
set_tests_properties(Example.PicksTheOpenTeamMate PROPERTIES
  PASS_REGULAR_EXPRESSION "Pass to the right wing")

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/tactics tactics)
add_test(NAME Example.EveryTacticalRecipeKeepsItsPromise COMMAND tactics)

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/tower_defence tower_defence)
add_test(NAME Example.EveryWaveGetsThroughTheMaze COMMAND tower_defence)
set_tests_properties(Example.EveryWaveGetsThroughTheMaze PROPERTIES
  PASS_REGULAR_EXPRESSION "66 towers, 5 refused" FAIL_REGULAR_EXPRESSION "[1-9]0* stranded")

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/battle battle)
add_test(NAME Example.TheBattleIsFoughtOut COMMAND battle)
set_tests_properties(Example.TheBattleIsFoughtOut PROPERTIES PASS_REGULAR_EXPRESSION
  "10 s: 1[0-9][0-9] red and 1[0-9][0-9] blue.*90 s: ( +[1-3]?[0-9] red|.* and +[1-3]?[0-9] blue)")

if(THRONG_BUILD_IO)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/zone_server zone_server)
  add_test(NAME Example.MonstersStrikeAndGoHome
    COMMAND zone_server ${PROJECT_SOURCE_DIR}/examples/market/market.obj)
  set_tests_properties(Example.MonstersStrikeAndGoHome PROPERTIES PASS_REGULAR_EXPRESSION
    "[1-9][0-9]* by the boss. [1-9][0-9] slain. [1-9][0-9]* went home")
endif()
