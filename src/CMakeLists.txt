file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# Most of the time to compile a kernel goes to Highway's headers, once for each instruction set. So
# a unity build makes one unit of the crowd's kernels, which Highway includes again as a whole.
if(CMAKE_UNITY_BUILD)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/Unity/crowd_kernels.cpp)
  set(name_unit "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"${unit}\"\n")
  set(text "#include \"base/simd_targets.hpp\"\n${name_unit}#include <hwy/foreach_target.h>\n")
  foreach(source IN LISTS sources)
    file(STRINGS ${source} is_kernel REGEX "^#include \"base/simd_targets.hpp\"")
    if(is_kernel AND source MATCHES "/src/crowd/")
      list(REMOVE_ITEM sources ${source})
      string(APPEND text "#include \"${source}\"\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT ${unit} CONTENT "${text}${name_unit}" @ONLY)
  list(APPEND sources ${unit})
endif()

function(throng_add_core target exceptions)
  add_library(${target} STATIC ${sources})
  throng_configure(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE hwy::hwy Threads::Threads)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /bigobj)
  else()
    # Without errno a square root is one instruction. No result changes.
    target_compile_options(${target} PRIVATE ${exceptions} -fno-rtti -fno-math-errno)
    if(THRONG_OPTIMISE_DEBUG)
      target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-O1>)
    endif()
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC does not align the stack of Windows for AVX, but stores vectors on it as if it did.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

if(THRONG_UNWIND)
  throng_add_core(throng_core -fexceptions)
else()
  throng_add_core(throng_core -fno-exceptions)
endif()
add_library(throng::throng ALIAS throng_core)
set_target_properties(throng_core PROPERTIES OUTPUT_NAME throng EXPORT_NAME throng)

# The C library reports a lack of memory, so its core must run destructors on the way out.
if(THRONG_UNWIND)
  add_library(throng_core_unwinding ALIAS throng_core)
elseif(THRONG_BUILD_C)
  throng_add_core(throng_core_unwinding -fexceptions)
  set_target_properties(throng_core_unwinding PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
