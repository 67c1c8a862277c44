# A game that builds Throng as part of itself.
cmake_minimum_required(VERSION 3.21)
project(embedded LANGUAGES CXX)

add_subdirectory(${THRONG_SOURCE_DIR} throng)

get_property(folders DIRECTORY ${THRONG_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
if(NOT folders STREQUAL "${THRONG_SOURCE_DIR}/src" OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "Throng added ${folders}, and the build type is '${CMAKE_BUILD_TYPE}'")
endif()

add_executable(embedded ${THRONG_SOURCE_DIR}/examples/minimal/main.cpp)
target_link_libraries(embedded PRIVATE throng::throng)
