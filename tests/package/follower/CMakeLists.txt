# A game with a dtNavMesh, once with the built adapter and once with its source.
cmake_minimum_required(VERSION 3.21)
project(follower LANGUAGES CXX)

find_package(throng 0.1 REQUIRED COMPONENTS detour detour_source)

add_executable(follower main.cpp)
target_link_libraries(follower PRIVATE throng::detour)

add_executable(from_source main.cpp)
target_link_libraries(from_source PRIVATE throng::detour_source RecastNavigation::Detour)
add_custom_command(TARGET from_source POST_BUILD COMMAND from_source)
