if(NOT THRONG_BUILD_IO)
  return()
endif()

find_package(RecastNavigation REQUIRED COMPONENTS Detour)
throng_add_tests(throng::io RecastNavigation::Detour)
target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(io_tests SYSTEM PRIVATE ${THRONG_STB_INCLUDE_DIR})
target_compile_definitions(io_tests PRIVATE THRONG_SAMPLE_DIR="${THRONG_SAMPLE_DIR}")
