# find_package(throng [COMPONENTS io command ...]). A component is named like its target.
#
#   throng::throng               the core, always
#   throng::io                   levels, baking, scenes and pictures
#   throng::command              the throng program
#   throng::c                    the shared library with the C API
#   throng::c_static             the same as a static library
#   throng::debug_utils          draws through Recast's duDebugDraw
#   throng::detour               follows a dtNavMesh
#   throng::detour_crowd         takes the place of DetourCrowd
#   throng::detour_source        these two are the same as source, compiled with the Detour
#   throng::detour_crowd_source  of the target that links them
include(CMakeFindDependencyMacro)

find_dependency(hwy 1.0 CONFIG)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/throng-core-targets.cmake")

# Takes the arguments of find_package, and sets _throng_fault if the package is missing.
macro(_throng_need package)
  find_package(${package} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    set(_throng_fault "needs the package ${package}")
  endif()
endmacro()

# Loads a component after all that it links. Sets _throng_fault to the reason if it cannot.
function(_throng_load component)
  set(targets "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/throng-${component}-targets.cmake")
  list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(_throng_fault "")
  if(NOT EXISTS "${targets}")
    set(_throng_fault "is not installed")
  elseif(component STREQUAL "io")
    _throng_need(RecastNavigation COMPONENTS Recast Detour DetourTileCache)
    _throng_need(b64)
    _throng_need(cgif)
    _throng_need(GLU)
    _throng_need(fmt 9 CONFIG)
    _throng_need(draco CONFIG)
    _throng_need(meshoptimizer CONFIG)
  elseif(component STREQUAL "detour" AND NOT TARGET RecastNavigation::Detour)
    _throng_need(RecastNavigation COMPONENTS Detour)
  elseif(component STREQUAL "detour_crowd")
    _throng_load(detour)
  elseif(component STREQUAL "detour_crowd_source")
    _throng_load(detour_source)
  endif()
  if(_throng_fault STREQUAL "")
    include("${targets}")
  endif()
  set(_throng_fault "${_throng_fault}" PARENT_SCOPE)
endfunction()

foreach(_throng_component IN LISTS throng_FIND_COMPONENTS)
  _throng_load(${_throng_component})
  if(_throng_fault STREQUAL "")
    set(throng_${_throng_component}_FOUND TRUE)
  else()
    set(throng_${_throng_component}_FOUND FALSE)
    if(throng_FIND_REQUIRED_${_throng_component})
      set(throng_FOUND FALSE)
      set(throng_NOT_FOUND_MESSAGE "The component ${_throng_component} ${_throng_fault}.")
    endif()
  endif()
endforeach()
unset(_throng_fault)
