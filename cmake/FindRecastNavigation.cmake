# Finds Recast and Detour where they ship with no CMake package, as on Debian, and yields the
# targets that upstream's package has: RecastNavigation::<component>, for the components Recast,
# Detour, DetourCrowd, DetourTileCache and DebugUtils. Targets that exist already are kept, so a
# game's own copy wins.

if(NOT RecastNavigation_FIND_COMPONENTS)
  set(RecastNavigation_FIND_COMPONENTS Recast Detour)
  set(RecastNavigation_FIND_REQUIRED_Recast TRUE)
  set(RecastNavigation_FIND_REQUIRED_Detour TRUE)
endif()

find_path(RecastNavigation_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
mark_as_advanced(RecastNavigation_INCLUDE_DIR)

# Further arguments are the components that this one links.
function(_recast_import component)
  if(NOT TARGET RecastNavigation::${component})
    find_library(RecastNavigation_${component}_LIBRARY ${component})
    mark_as_advanced(RecastNavigation_${component}_LIBRARY)
    if(NOT RecastNavigation_INCLUDE_DIR OR NOT RecastNavigation_${component}_LIBRARY)
      set(RecastNavigation_${component}_FOUND FALSE PARENT_SCOPE)
      return()
    endif()
    list(TRANSFORM ARGN PREPEND RecastNavigation:: OUTPUT_VARIABLE needs)
    add_library(RecastNavigation::${component} UNKNOWN IMPORTED)
    set_target_properties(RecastNavigation::${component} PROPERTIES
      IMPORTED_LOCATION "${RecastNavigation_${component}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${RecastNavigation_INCLUDE_DIR}"
      INTERFACE_LINK_LIBRARIES "${needs}")
  endif()
  set(RecastNavigation_${component}_FOUND TRUE PARENT_SCOPE)
endfunction()

_recast_import(Recast)
_recast_import(Detour)
_recast_import(DetourCrowd Detour)
_recast_import(DetourTileCache Detour)
_recast_import(DebugUtils Recast Detour DetourTileCache)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(RecastNavigation HANDLE_COMPONENTS
  REASON_FAILURE_MESSAGE "On Debian, install librecast-dev.")
