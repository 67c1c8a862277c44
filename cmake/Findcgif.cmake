# Finds the GIF encoder cgif, which ships no CMake package, and yields the target cgif::cgif.

find_path(cgif_INCLUDE_DIR cgif.h)
find_library(cgif_LIBRARY cgif)
mark_as_advanced(cgif_INCLUDE_DIR cgif_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(cgif REQUIRED_VARS cgif_LIBRARY cgif_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "On Debian, install libcgif-dev.")

if(cgif_FOUND AND NOT TARGET cgif::cgif)
  add_library(cgif::cgif UNKNOWN IMPORTED)
  set_target_properties(cgif::cgif PROPERTIES
    IMPORTED_LOCATION "${cgif_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${cgif_INCLUDE_DIR}")
endif()
