cmake_minimum_required(VERSION 3.21)
project(tower_defence LANGUAGES CXX)

if(NOT TARGET throng::throng)
  find_package(throng REQUIRED)
endif()
add_executable(tower_defence main.cpp)
target_link_libraries(tower_defence PRIVATE throng::throng)
