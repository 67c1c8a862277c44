find_package(RecastNavigation REQUIRED COMPONENTS Recast DetourTileCache)
find_package(fmt 9 CONFIG REQUIRED)
if(NOT TARGET throng_stock)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tools/stock ${PROJECT_BINARY_DIR}/tools/stock)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(throng_bench ${sources})
throng_configure(throng_bench)
set_target_properties(throng_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_bench PRIVATE throng::io throng_stock fmt::fmt hwy::hwy
  RecastNavigation::Recast RecastNavigation::DetourTileCache)

add_executable(throng_bench_influence influence/main.cpp influence/refresh.cpp influence/danger.cpp
  influence/spots.cpp)
throng_configure(throng_bench_influence)
set_target_properties(throng_bench_influence PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_bench_influence PRIVATE throng::throng fmt::fmt)
