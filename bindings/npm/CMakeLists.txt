# The C API as one WebAssembly module, with none of Emscripten's JavaScript. ./package builds it.
cmake_minimum_required(VERSION 3.24)
project(throng_wasm LANGUAGES CXX)

set(HIGHWAY_HEADERS "" CACHE PATH "The folder that holds hwy/highway.h")
set(EXPORTS_FILE "" CACHE FILEPATH "The generator's list of the functions to export")

# WebAssembly has one instruction set, so nothing is dispatched and Highway's headers are enough.
add_library(hwy::hwy INTERFACE IMPORTED)
target_include_directories(hwy::hwy INTERFACE ${HIGHWAY_HEADERS})
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/hwy-config.cmake "")
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/hwy-config-version.cmake
  "set(PACKAGE_VERSION_COMPATIBLE TRUE)")

add_compile_options(-msimd128 -fwasm-exceptions)
set(THRONG_BUILD_C ON)
set(THRONG_UNWIND ON)
add_subdirectory(../.. throng EXCLUDE_FROM_ALL)
# Position-independent code would reach each constant through a global.
set_target_properties(throng_core throng_c_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)
# With 32-bit pointers, each unsigned index that is added to an iterator would be warned of.
target_compile_options(throng_core PRIVATE -Wno-sign-conversion -Wno-sign-compare)
# No time is spent here, and each byte is downloaded.
target_compile_options(throng_c_objects PRIVATE -Os)

add_executable(throng_wasm allocation.cpp callbacks.cpp)
throng_configure(throng_wasm)
set_target_properties(throng_wasm PROPERTIES OUTPUT_NAME throng SUFFIX .wasm
  LINK_DEPENDS ${EXPORTS_FILE})
# Emscripten would take minutes to build its own choice of C and C++ library. conda-forge has those
# that are named as files here: they are optimised, though one is called "debug".
target_link_libraries(throng_wasm PRIVATE throng_c_objects -nodefaultlibs -lstandalonewasm -lstubs
  -l:libnoexit.a -l:libc-debug.a -lmalloc -l:libcompiler_rt.a -l:libc++-noexcept.a -lc++abi
  -lunwind)
# Above -O1 the link runs Binaryen, which takes most of a minute to gain 2 % of speed. Below 2 GB no
# address is negative in JavaScript.
target_link_options(throng_wasm PRIVATE -O1 -msimd128 -fwasm-exceptions --no-entry -sSTANDALONE_WASM
  -sEXPORTED_FUNCTIONS=@${EXPORTS_FILE} -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB)
