throng_add_tests(RECURSE)
target_compile_definitions(crowd_tests PRIVATE
  THRONG_PINNED_DIR="${PROJECT_SOURCE_DIR}/tests/crowd/save/pinned")
