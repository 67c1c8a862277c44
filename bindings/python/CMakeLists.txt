# The Python package. scikit-build-core builds it, as pyproject.toml in the root says.
cmake_minimum_required(VERSION 3.21)
project(throng_python LANGUAGES CXX)

set(root ${PROJECT_SOURCE_DIR}/../..)
set(THRONG_BUILD_C ON)
set(THRONG_BUILD_IO ON)
set(THRONG_UNWIND ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ON)
add_subdirectory(${root} throng EXCLUDE_FROM_ALL)
# Reading files and scenes gains little from more, and this much is quicker to compile.
target_compile_options(throng_io PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
set(CMAKE_UNITY_BUILD OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(generated_python ${generated}/_types.py ${generated}/_methods.py ${generated}/_native.pyi)
file(GLOB generator CONFIGURE_DEPENDS generate/*.py ${root}/bindings/api/throng_api/*.py)
add_custom_command(OUTPUT ${generated}/functions.cpp ${generated_python}
  COMMAND ${CMAKE_COMMAND} -E env "PYTHONPATH=${root}/bindings/api:$ENV{PYTHONPATH}"
    ${Python_EXECUTABLE} -B -m generate ${generated}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${generator} src/native.pyi ${root}/adapters/c/include/throng/throng.h
  COMMENT "Generating the Python binding" VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(_native NB_SUPPRESS_WARNINGS NOMINSIZE ${sources} ${generated}/functions.cpp)
throng_configure(_native)
set_target_properties(_native PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(_native PRIVATE src ${root}/adapters/c/src)
target_link_libraries(_native PRIVATE throng_c_objects throng::io)
# The generated functions only pass their arguments on.
set_source_files_properties(${generated}/functions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_compile_options(_native PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)

install(TARGETS _native LIBRARY DESTINATION throng)
install(FILES ${generated_python} DESTINATION throng)

add_executable(benchmark_peer EXCLUDE_FROM_ALL benchmark/peer.cpp)
throng_configure(benchmark_peer)
target_link_libraries(benchmark_peer PRIVATE throng::throng)
