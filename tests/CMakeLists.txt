find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(throng_test_support STATIC ${support_sources})
throng_configure(throng_test_support)
target_include_directories(throng_test_support
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(throng_test_support PUBLIC throng::throng hwy::hwy GTest::gtest_main)

# One program, <folder>_tests, from the sources in a folder. Further arguments are libraries.
function(throng_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    throng_configure(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE throng_test_support ${ARGN})
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST)
  endif()
endfunction()

throng_add_tests(base)
throng_add_tests(nav)
throng_add_tests(influence rapidcheck)
throng_add_tests(crowd)
