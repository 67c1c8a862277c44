file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(throng_core STATIC ${sources})
add_library(throng::throng ALIAS throng_core)
throng_configure(throng_core)
set_target_properties(throng_core PROPERTIES
  OUTPUT_NAME throng EXPORT_NAME throng POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(throng_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_core PRIVATE hwy::hwy Threads::Threads)
if(NOT MSVC)
  # Without errno a square root is one instruction. No result changes.
  target_compile_options(throng_core PRIVATE -fno-exceptions -fno-rtti -fno-math-errno)
  if(THRONG_OPTIMISE_DEBUG)
    target_compile_options(throng_core PRIVATE $<$<CONFIG:Debug>:-O1>)
  endif()
endif()
if(MINGW)
  # MinGW's own printf knows %zu, but its compiler checks formats against Microsoft's old one.
  target_compile_definitions(throng_core PRIVATE __USE_MINGW_ANSI_STDIO=1)
  target_compile_options(throng_core PRIVATE -Wno-format)
endif()
