if(NOT THRONG_BUILD_C)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
# The bindings link these into modules of their own.
add_library(throng_c_objects OBJECT ${sources})
throng_configure(throng_c_objects)
# Optimising across the link would learn that the core never throws, and drop the handlers that catch
# a failed allocation.
set_target_properties(throng_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
  INTERPROCEDURAL_OPTIMIZATION OFF CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(throng_c_objects PUBLIC include)
target_compile_definitions(throng_c_objects PRIVATE THRONG_VERSION="${throng_VERSION}")
target_link_libraries(throng_c_objects PUBLIC throng_core_unwinding)
if(MSVC)
  target_compile_options(throng_c_objects PRIVATE /Zc:preprocessor /EHs)
else()
  target_compile_options(throng_c_objects PRIVATE -fexceptions)
endif()

if(EMSCRIPTEN)
  return()
endif()

add_library(throng_c SHARED)
add_library(throng::c ALIAS throng_c)
# The ABI only grows, so the SOVERSION does not follow the release.
set_target_properties(throng_c PROPERTIES EXPORT_NAME c SOVERSION 1
  INTERPROCEDURAL_OPTIMIZATION OFF)
target_link_libraries(throng_c PRIVATE throng_c_objects)

# With its core in it, for platforms that load no plug-ins.
add_library(throng_c_static STATIC $<TARGET_OBJECTS:throng_c_objects>
  $<TARGET_OBJECTS:throng_core_unwinding>)
add_library(throng::c_static ALIAS throng_c_static)
set_target_properties(throng_c_static PROPERTIES EXPORT_NAME c_static LINKER_LANGUAGE CXX)
target_link_libraries(throng_c_static PRIVATE hwy::hwy Threads::Threads)

foreach(target throng_c throng_c_static)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

# The linker is told what to export, so that the header needs no macros.
if(WIN32)
  set(header ${CMAKE_CURRENT_SOURCE_DIR}/include/throng/throng.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} declarations)
  string(REGEX MATCHALL "throng_[a-z0-9_]+\\(" functions "${declarations}")
  string(REGEX REPLACE "\\(;?" "\n" functions "${functions}")
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${functions}")
  target_sources(throng_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
  set_target_properties(throng_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(throng_c PRIVATE "LINKER:-exported_symbol,_throng_*")
else()
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(throng_c PRIVATE LINKER:--version-script=${exports})
  set_target_properties(throng_c PROPERTIES LINK_DEPENDS ${exports})
endif()

if(THRONG_INSTALL)
  throng_install_component(c throng_c)
  throng_install_component(c_static throng_c_static)
  install(DIRECTORY include/throng TYPE INCLUDE)

  # Paths lead from the file's own folder, so the package can be moved.
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
    ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(throng-c.pc.in throng-c.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/throng-c.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
