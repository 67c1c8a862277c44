file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.cpp)
set(headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Adds the sources to the target that links it, which brings its own Detour and defines.
add_library(throng_detour_source INTERFACE)
add_library(throng::detour_source ALIAS throng_detour_source)
set_target_properties(throng_detour_source PROPERTIES EXPORT_NAME detour_source)
target_include_directories(throng_detour_source INTERFACE ${headers})
target_link_libraries(throng_detour_source INTERFACE throng::throng)
foreach(source IN LISTS sources)
  target_sources(throng_detour_source INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${source}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/throng/detour/${source}>)
endforeach()

if(THRONG_BUILD_DETOUR)
  if(NOT TARGET RecastNavigation::Detour)
    find_package(RecastNavigation REQUIRED COMPONENTS Detour)
  endif()
  add_library(throng_detour STATIC ${sources})
  add_library(throng::detour ALIAS throng_detour)
  throng_configure(throng_detour)
  set_target_properties(throng_detour PROPERTIES
    EXPORT_NAME detour POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(throng_detour PUBLIC ${headers})
  target_link_libraries(throng_detour PUBLIC throng::throng RecastNavigation::Detour)
endif()
