cmake_minimum_required(VERSION 3.21)
project(tactics LANGUAGES CXX)

if(NOT TARGET throng::throng)
  find_package(throng REQUIRED)
endif()
add_executable(tactics main.cpp)
target_link_libraries(tactics PRIVATE throng::throng)
