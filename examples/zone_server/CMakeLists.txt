cmake_minimum_required(VERSION 3.21)
project(zone_server LANGUAGES CXX)

if(NOT TARGET throng::io)
  find_package(throng REQUIRED COMPONENTS io)
endif()
add_executable(zone_server main.cpp)
target_link_libraries(zone_server PRIVATE throng::io)
