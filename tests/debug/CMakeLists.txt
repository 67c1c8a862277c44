find_package(RecastNavigation QUIET COMPONENTS DebugUtils)
if(TARGET RecastNavigation::DebugUtils)
  throng_add_tests(throng::debug_utils RecastNavigation::DebugUtils)
endif()
