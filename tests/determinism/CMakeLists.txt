# scripts/determinism configures this folder as a project of its own, which builds only the core
# and the driver. Among the other tests the driver is listed for lint, and is not built.
cmake_minimum_required(VERSION 3.21)
project(determinism LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(../.. throng)
  find_package(hwy 1.0 CONFIG REQUIRED)
endif()

add_executable(determinism EXCLUDE_FROM_ALL main.cpp scenes.cpp ../support/floors.cpp)
throng_configure(determinism)
target_include_directories(determinism PRIVATE ..)
target_link_libraries(determinism PRIVATE throng::throng hwy::hwy)
