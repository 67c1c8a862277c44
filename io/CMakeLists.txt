find_package(RecastNavigation REQUIRED COMPONENTS Recast Detour DetourTileCache)
find_package(b64 REQUIRED)
find_package(cgif REQUIRED)
find_package(GLU REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_path(THRONG_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(throng_io STATIC ${sources})
add_library(throng::io ALIAS throng_io)
throng_configure(throng_io)
set_target_properties(throng_io PROPERTIES
  EXPORT_NAME io POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(throng_io
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_include_directories(throng_io SYSTEM PRIVATE ${THRONG_STB_INCLUDE_DIR})
target_link_libraries(throng_io
  PUBLIC throng::throng
  PRIVATE RecastNavigation::Recast RecastNavigation::Detour RecastNavigation::DetourTileCache
          b64::b64 cgif::cgif draco::draco fmt::fmt GLU::GLU meshoptimizer::meshoptimizer
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

include(src/replay/embed.cmake)
