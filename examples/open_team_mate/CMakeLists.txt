cmake_minimum_required(VERSION 3.21)
project(open_team_mate LANGUAGES CXX)

if(NOT TARGET throng::throng)
  find_package(throng REQUIRED)
endif()
add_executable(open_team_mate main.cpp)
target_link_libraries(open_team_mate PRIVATE throng::throng)
