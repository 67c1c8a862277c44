# find_package(throng [COMPONENTS io command detour detour_source])
#
#   throng::throng         the core, always
#   throng::io             levels, baking, scenes and pictures
#   throng::command        the throng program
#   throng::detour         follows a dtNavMesh
#   throng::detour_source  the same, compiled with the Detour of the target that links it
include(CMakeFindDependencyMacro)

find_dependency(hwy 1.0 CONFIG)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/throng-core-targets.cmake")

function(_throng_find_io_dependencies)
  list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  find_package(RecastNavigation QUIET COMPONENTS Recast Detour)
  find_package(fmt 9 QUIET CONFIG)
  find_package(tinyobjloader QUIET CONFIG)
  foreach(package RecastNavigation fmt tinyobjloader)
    if(NOT ${package}_FOUND)
      set(_throng_fault "needs the package ${package}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

function(_throng_find_detour)
  if(NOT TARGET RecastNavigation::Detour)
    list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    find_package(RecastNavigation QUIET COMPONENTS Detour)
  endif()
  if(NOT TARGET RecastNavigation::Detour)
    set(_throng_fault "needs the package RecastNavigation" PARENT_SCOPE)
  endif()
endfunction()

foreach(_throng_component IN LISTS throng_FIND_COMPONENTS)
  set(_throng_targets "${CMAKE_CURRENT_LIST_DIR}/throng-${_throng_component}-targets.cmake")
  set(_throng_fault "")
  if(NOT EXISTS "${_throng_targets}")
    set(_throng_fault "is not installed")
  elseif(_throng_component STREQUAL "io")
    _throng_find_io_dependencies()
  elseif(_throng_component STREQUAL "detour")
    _throng_find_detour()
  endif()

  if(_throng_fault STREQUAL "")
    include("${_throng_targets}")
    set(throng_${_throng_component}_FOUND TRUE)
  else()
    set(throng_${_throng_component}_FOUND FALSE)
    if(throng_FIND_REQUIRED_${_throng_component})
      set(throng_FOUND FALSE)
      set(throng_NOT_FOUND_MESSAGE "The component ${_throng_component} ${_throng_fault}.")
    endif()
  endif()
endforeach()
unset(_throng_targets)
unset(_throng_fault)
