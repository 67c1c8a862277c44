if(NOT THRONG_BUILD_DETOUR)
  return()
endif()

find_package(RecastNavigation REQUIRED COMPONENTS Detour DetourTileCache)
# The drop-in's tests use these too. They also compile this adapter with 64-bit refs.
add_library(throng_detour_worlds STATIC support/worlds.cpp)
throng_configure(throng_detour_worlds)
target_link_libraries(throng_detour_worlds
  PUBLIC throng_test_support RecastNavigation::DetourTileCache)
throng_add_tests(throng::detour throng_detour_worlds)
