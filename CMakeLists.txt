cmake_minimum_required(VERSION 3.21)
project(throng VERSION 0.1.0 LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(THRONG_BUILD_TESTS "Build the tests" OFF)
option(THRONG_WERROR "Treat compiler warnings as errors" OFF)

# The language level and warnings of every target of ours.
function(throng_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
      -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${THRONG_WERROR}>:-Werror>)
  endif()
endfunction()

find_package(hwy 1.0 CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(src)

if(THRONG_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
