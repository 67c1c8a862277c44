# scripts/determinism configures this folder as a project of its own, which builds only the core
# and the driver. Among the other tests the driver is listed for lint, and is not built.
cmake_minimum_required(VERSION 3.21)
project(determinism LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(../.. throng)
  find_package(hwy 1.0 CONFIG REQUIRED)
endif()

add_library(determinism_scenes STATIC scenes.cpp order_scenes.cpp)
throng_configure(determinism_scenes)
target_include_directories(determinism_scenes PUBLIC ..)
target_compile_definitions(determinism_scenes PRIVATE
  THRONG_LEVEL_DIR="${CMAKE_CURRENT_SOURCE_DIR}/levels")
target_link_libraries(determinism_scenes PUBLIC throng::throng)

add_executable(determinism EXCLUDE_FROM_ALL main.cpp ../support/floors.cpp)
throng_configure(determinism)
target_link_libraries(determinism PRIVATE determinism_scenes hwy::hwy)

if(NOT PROJECT_IS_TOP_LEVEL)
  add_executable(digest_tests digest_test.cpp)
  throng_configure(digest_tests)
  target_link_libraries(digest_tests PRIVATE determinism_scenes throng_test_support)
  gtest_discover_tests(digest_tests DISCOVERY_MODE PRE_TEST)
endif()
