if(NOT TARGET throng_stock)
  return()
endif()

throng_add_tests(throng_stock)
target_include_directories(compare_tests SYSTEM PRIVATE ${THRONG_STB_INCLUDE_DIR})
