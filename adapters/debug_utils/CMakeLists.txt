# One header. The target that links it brings its own DebugDraw.h.
add_library(throng_debug_utils INTERFACE)
add_library(throng::debug_utils ALIAS throng_debug_utils)
set_target_properties(throng_debug_utils PROPERTIES EXPORT_NAME debug_utils)
target_include_directories(throng_debug_utils INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(throng_debug_utils INTERFACE throng::throng)

if(THRONG_INSTALL)
  throng_install_component(debug_utils throng_debug_utils)
  install(DIRECTORY include/throng TYPE INCLUDE)
endif()
