find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
add_subdirectory(../stock ${PROJECT_BINARY_DIR}/tools/stock)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(throng_command ${sources})
add_executable(throng::command ALIAS throng_command)
throng_configure(throng_command)
set_target_properties(throng_command PROPERTIES
  OUTPUT_NAME throng EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")
target_link_libraries(throng_command PRIVATE
  throng::io throng_stock CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
