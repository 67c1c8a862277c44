cmake_minimum_required(VERSION 3.21)
project(battle LANGUAGES CXX)

if(NOT TARGET throng::throng)
  find_package(throng REQUIRED)
endif()
add_executable(battle main.cpp)
target_link_libraries(battle PRIVATE throng::throng)
