# Programs that use the unpacked zip, as a game would.
cmake_minimum_required(VERSION 3.21)
project(windows_tests LANGUAGES C CXX)

find_package(throng REQUIRED COMPONENTS c c_static)
enable_testing()
set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(tests ${root}/tests)
add_compile_options(-ffp-contract=off)

add_executable(minimal ${root}/examples/minimal/main.cpp)
target_link_libraries(minimal PRIVATE throng::throng)
# A game has Windows's macros, such as `near`, `min` and `ERROR`.
target_compile_options(minimal PRIVATE "SHELL:-include windows.h" "SHELL:-include throng/throng.hpp"
  "SHELL:-include throng/throng.h")
add_test(NAME TheExampleRunsBesideTheMacrosOfWindows COMMAND minimal)

file(GLOB sources ${tests}/c/*.c ${tests}/c/*.cpp)
add_executable(c_tests ${sources})
target_link_libraries(c_tests PRIVATE throng::c throng::throng)
include(${tests}/c/suites.cmake)

add_subdirectory(${tests}/bindings bindings)

add_executable(determinism ${tests}/determinism/main.cpp ${tests}/determinism/scenes.cpp
  ${tests}/determinism/order_scenes.cpp ${tests}/support/floors.cpp)
target_include_directories(determinism PRIVATE ${tests})
target_compile_definitions(determinism PRIVATE THRONG_LEVEL_DIR="${tests}/determinism/levels")
target_link_libraries(determinism PRIVATE throng::throng hwy::hwy)
