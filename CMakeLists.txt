cmake_minimum_required(VERSION 3.21)
project(throng VERSION 0.1.0 LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(CMakeDependentOption)
include(GNUInstallDirs)

# As part of another project, only the core is built.
option(THRONG_BUILD_IO "Build throng::io: levels, baking, scenes, pictures" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_BUILD_DETOUR "Build throng::detour, which follows a dtNavMesh" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(THRONG_BUILD_COMMAND "Build the throng command" ${PROJECT_IS_TOP_LEVEL}
  THRONG_BUILD_IO OFF)
cmake_dependent_option(THRONG_BUILD_BENCH "Build the benchmark" OFF THRONG_BUILD_IO OFF)
option(THRONG_BUILD_C "Build throng::c, the shared library with the C API" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_UNWIND "Let exceptions unwind the core, so that the C API needs no copy of it" OFF)
option(THRONG_BUILD_TESTS "Build the tests" OFF)
option(THRONG_REQUIRE_TOOLS "Fail the tests whose tools are missing, rather than skip them" OFF)
option(THRONG_INSTALL "Add the rules for installing" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_OPTIMISE_DEBUG "Optimise the core in a debug build too" OFF)
option(THRONG_WERROR "Treat compiler warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

# Makes one unit of each folder of a target's sources. The names that its files keep to themselves
# must be unique in that folder.
function(throng_join_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(count LESS 2)
    return()
  endif()
  foreach(source IN LISTS sources)
    # A file that defines a macro stands alone, as Highway's kernels and stb's code must.
    file(STRINGS ${source} macros REGEX "^#define ")
    if(NOT macros)
      cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE path)
      cmake_path(GET path PARENT_PATH folder)
      cmake_path(GET folder FILENAME name)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
    endif()
  endforeach()
  # Neither of these two means anything between files that are apart in other builds.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-shadow;-Wshadow=local;-Wno-subobject-linkage>")
endfunction()

# The language level and warnings of every target of ours.
function(throng_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
      -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${THRONG_WERROR}>:-Werror>)
  endif()
  if(MINGW)
    # MinGW's own printf knows %zu, but its compiler checks formats against Microsoft's old one.
    target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO=1)
    target_compile_options(${target} PRIVATE -Wno-format)
  endif()
  if(CMAKE_UNITY_BUILD)
    throng_join_folders(${target})
  endif()
endfunction()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/throng)

# Each component has its own targets file, so that a game which uses only the core needs none of
# the others' dependencies.
function(throng_install_component component target)
  install(TARGETS ${target} EXPORT throng-${component})
  install(EXPORT throng-${component} NAMESPACE throng:: DESTINATION ${package_folder}
    FILE throng-${component}-targets.cmake)
endfunction()

find_package(hwy 1.0 CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(src)
file(GLOB adapters CONFIGURE_DEPENDS adapters/*/CMakeLists.txt)
foreach(adapter IN LISTS adapters)
  cmake_path(REMOVE_FILENAME adapter)
  add_subdirectory(${adapter})
endforeach()

if(THRONG_BUILD_IO)
  add_subdirectory(io)
endif()
if(THRONG_BUILD_COMMAND)
  add_subdirectory(tools/cli)
endif()
if(THRONG_BUILD_BENCH)
  add_subdirectory(bench)
  # Two of its files have a constant of the same name.
  set_target_properties(throng_bench_influence PROPERTIES UNITY_BUILD OFF)
endif()
if(THRONG_INSTALL)
  include(cmake/install.cmake)
endif()
if(THRONG_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
