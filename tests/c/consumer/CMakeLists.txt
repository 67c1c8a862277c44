# A project with no C++ in it, which finds the installed library in both ways.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

find_package(throng REQUIRED COMPONENTS c)
add_executable(by_cmake main.c)
target_link_libraries(by_cmake PRIVATE throng::c)

find_package(PkgConfig REQUIRED)
pkg_check_modules(throng_c REQUIRED IMPORTED_TARGET throng-c=${throng_VERSION})
add_executable(by_pkg_config main.c)
target_link_libraries(by_pkg_config PRIVATE PkgConfig::throng_c)

add_custom_target(run ALL COMMAND by_cmake ${throng_VERSION}
  COMMAND by_pkg_config ${throng_VERSION})
