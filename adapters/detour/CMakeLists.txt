file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.cpp)
set(headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Makes throng::<name>_source from the caller's sources and headers. It adds the sources to the
# target that links it, which brings its own Detour and defines.
function(throng_add_source_adapter name library)
  set(target throng_${name}_source)
  add_library(${target} INTERFACE)
  add_library(throng::${name}_source ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}_source)
  target_include_directories(${target} INTERFACE ${headers})
  target_link_libraries(${target} INTERFACE ${library})
  foreach(source IN LISTS sources)
    target_sources(${target} INTERFACE
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${source}>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/throng/${name}/${source}>)
  endforeach()
endfunction()

throng_add_source_adapter(detour throng::throng)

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
