if(NOT THRONG_BUILD_C)
  return()
endif()

enable_language(C)
set(header ${PROJECT_SOURCE_DIR}/adapters/c/include/throng/throng.h)
set(examples ${PROJECT_SOURCE_DIR}/examples)
string(REGEX MATCHALL "-f(no-)?sanitize[^ ]*" sanitizer_flags "${CMAKE_CXX_FLAGS}")

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(c_tests ${sources})
throng_configure(c_tests)
set_target_properties(c_tests PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(c_tests PRIVATE throng::c throng::throng)
if(NOT MSVC)
  target_compile_options(c_tests PRIVATE
    "$<$<COMPILE_LANGUAGE:C>:-pedantic-errors;-Wstrict-prototypes>")
endif()
if(CMAKE_C_COMPILER_ID STREQUAL CMAKE_CXX_COMPILER_ID)
  target_compile_options(c_tests PRIVATE "$<$<COMPILE_LANGUAGE:C>:${sanitizer_flags}>")
endif()

# Built here too, so that it gets our warnings and lint.
add_library(throng_c_consumer OBJECT consumer/main.c)
throng_configure(throng_c_consumer)
target_link_libraries(throng_c_consumer PRIVATE throng::c)

include(suites.cmake)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_test(NAME CApi.ExportsItsHeaderAndNothingElse COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
  -DHEADER=${header} -DLIBRARY=$<TARGET_FILE:throng_c> -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)

# Adds a test that runs COMMAND, or that skips or fails if one of its TOOLS is missing.
function(throng_add_tool_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "TOOLS;COMMAND")
  foreach(tool IN LISTS test_TOOLS)
    unset(found)
    find_program(found ${tool} PATHS ENV PATH NO_DEFAULT_PATH NO_CACHE)
    if(NOT found)
      add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "${tool} is missing")
      set(verdict SKIP)
      if(THRONG_REQUIRE_TOOLS)
        set(verdict FAIL)
      endif()
      set_tests_properties(${name} PROPERTIES ${verdict}_REGULAR_EXPRESSION "is missing")
      return()
    endif()
  endforeach()
  add_test(NAME ${name} COMMAND ${test_COMMAND})
endfunction()

# A program built without ASan has to load its runtime first, and the C++ runtime with it, since
# ASan looks for that only at the start. The interpreters leak on purpose.
set(host ${CMAKE_COMMAND} -E env LD_LIBRARY_PATH=$<TARGET_FILE_DIR:throng_c>)
if(sanitizer_flags MATCHES "address")
  set(runtime libasan.so)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(runtime libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
  endif()
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${runtime}
    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND host LD_PRELOAD=${runtime}:libstdc++.so.6 ASAN_OPTIONS=detect_leaks=0)
endif()

throng_add_tool_test(CApi.RefusesNullInEveryFunction TOOLS luajit
  COMMAND ${host} luajit ${CMAKE_CURRENT_SOURCE_DIR}/nulls.lua ${examples}/luajit ${header})
throng_add_tool_test(Example.LuaJitGoesAroundAFire TOOLS luajit
  COMMAND ${host} luajit ${examples}/luajit/main.lua ${header})

if(THRONG_INSTALL)
  list(JOIN sanitizer_flags " " flags)
  throng_add_tool_test(CApi.IsFoundByCMakeAndPkgConfigOnceMoved TOOLS pkg-config
    COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
    -DCOMPILER=${CMAKE_C_COMPILER} -DFLAGS=${flags} -P ${CMAKE_CURRENT_SOURCE_DIR}/installed.cmake)
endif()
