if(NOT THRONG_BUILD_IO)
  return()
endif()

find_package(RecastNavigation REQUIRED COMPONENTS Detour)
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
throng_add_tests(throng::io RecastNavigation::Detour draco::draco meshoptimizer::meshoptimizer
  nlohmann_json::nlohmann_json)
target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(io_tests SYSTEM PRIVATE ${THRONG_STB_INCLUDE_DIR})
target_compile_definitions(io_tests PRIVATE THRONG_SAMPLE_DIR="${THRONG_SAMPLE_DIR}"
  THRONG_RELEASED_DIR="${CMAKE_CURRENT_SOURCE_DIR}/released")

# Debian's own Python is the one that has its python3-jsonschema.
find_program(THRONG_PYTHON python3 HINTS /usr/bin)
if(THRONG_BUILD_COMMAND AND THRONG_PYTHON)
  add_test(NAME SceneSchema.IsInStepWithTheReader COMMAND ${THRONG_PYTHON}
    ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py $<TARGET_FILE:throng_command> ${PROJECT_SOURCE_DIR})
endif()
