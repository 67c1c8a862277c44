find_package(RecastNavigation REQUIRED COMPONENTS Detour DetourCrowd)
find_package(fmt 9 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(throng_bench ${sources})
throng_configure(throng_bench)
set_target_properties(throng_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_bench PRIVATE
  throng::io RecastNavigation::DetourCrowd fmt::fmt hwy::hwy)

add_executable(throng_bench_influence influence/main.cpp influence/refresh.cpp influence/wary.cpp)
throng_configure(throng_bench_influence)
set_target_properties(throng_bench_influence PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_bench_influence PRIVATE throng::throng fmt::fmt)
