# A game that fetches Throng from git, and builds it as part of itself.
cmake_minimum_required(VERSION 3.21)
project(fetched LANGUAGES CXX)

set(CMAKE_UNITY_BUILD ON)
include(FetchContent)
FetchContent_Declare(throng GIT_REPOSITORY ${THRONG_URL} GIT_TAG main)
FetchContent_MakeAvailable(throng)

# The Detour adapters are offered as source, which builds nothing until a target links it.
get_property(folders DIRECTORY ${throng_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
set(built "")
foreach(folder IN LISTS folders)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      list(APPEND built ${target})
    endif()
  endforeach()
endforeach()
if(NOT built STREQUAL "throng_core" OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "Throng builds ${built}, and the build type is '${CMAKE_BUILD_TYPE}'")
endif()

add_executable(fetched ${throng_SOURCE_DIR}/examples/minimal/main.cpp)
target_link_libraries(fetched PRIVATE throng::throng)
