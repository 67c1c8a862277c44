if(NOT THRONG_BUILD_COMMAND OR NOT UNIX)
  return()
endif()

find_package(nlohmann_json 3.11 CONFIG REQUIRED)
throng_add_tests(nlohmann_json::nlohmann_json)
add_dependencies(cli_tests throng_command)
target_compile_definitions(cli_tests PRIVATE THRONG_COMMAND="$<TARGET_FILE:throng_command>"
  THRONG_EXAMPLE_DIR="${PROJECT_SOURCE_DIR}/examples")
target_compile_definitions(cli_tests PRIVATE THRONG_SAMPLE_DIR="${THRONG_SAMPLE_DIR}")
target_compile_definitions(cli_tests PRIVATE
  THRONG_RELEASED_DIR="${PROJECT_SOURCE_DIR}/tests/io/released")
