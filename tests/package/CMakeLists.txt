# Each test builds a project outside the checkout, as a user would.
function(throng_add_package_test name project)
  add_test(NAME Package.${name} COMMAND ${CMAKE_COMMAND} -DPROJECT=${project}
    -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} ${ARGN}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/use_throng.cmake)
endfunction()

throng_add_package_test(BuildsOnlyTheCoreThroughFetchContent ${CMAKE_CURRENT_SOURCE_DIR}/fetched
  -DFETCH_FROM=${PROJECT_SOURCE_DIR})
# It is the longest test, so it starts first.
set_tests_properties(Package.BuildsOnlyTheCoreThroughFetchContent PROPERTIES COST 1000)
find_package(Git QUIET)
if(NOT Git_FOUND AND NOT THRONG_REQUIRE_TOOLS)
  set_tests_properties(Package.BuildsOnlyTheCoreThroughFetchContent PROPERTIES DISABLED ON)
endif()

if(THRONG_INSTALL)
  # A library that was built with sanitizers links only with them.
  set(installed -DINSTALL_FROM=${PROJECT_BINARY_DIR} -DFLAGS=${CMAKE_CXX_FLAGS})
  throng_add_package_test(RunsTheExampleOnceInstalled ${PROJECT_SOURCE_DIR}/examples/minimal
    ${installed})
  if(THRONG_BUILD_COMMAND AND PROJECT_IS_TOP_LEVEL)
    throng_add_package_test(OffersItsComponentsFromAnArchive ${CMAKE_CURRENT_SOURCE_DIR}/components
      -DPACK_FROM=${PROJECT_BINARY_DIR} -DFLAGS=${CMAKE_CXX_FLAGS})
  endif()
  if(THRONG_BUILD_DETOUR)
    throng_add_package_test(OffersTheDetourAdapterBuiltAndAsSource
      ${CMAKE_CURRENT_SOURCE_DIR}/follower ${installed})
  endif()
endif()

# Built here too, so that these get our warnings and lint.
add_library(throng_package_sources OBJECT ${PROJECT_SOURCE_DIR}/examples/minimal/main.cpp)
throng_configure(throng_package_sources)
target_link_libraries(throng_package_sources PRIVATE throng::throng)
if(THRONG_BUILD_IO)
  target_sources(throng_package_sources PRIVATE components/main.cpp)
  target_link_libraries(throng_package_sources PRIVATE throng::io)
endif()
if(THRONG_BUILD_DETOUR)
  target_sources(throng_package_sources PRIVATE follower/main.cpp)
  target_link_libraries(throng_package_sources PRIVATE throng::detour)
endif()
