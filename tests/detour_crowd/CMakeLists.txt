if(NOT THRONG_BUILD_DETOUR)
  return()
endif()

find_package(RecastNavigation REQUIRED COMPONENTS Detour DetourCrowd)

# The contract knows only the dt interface, and must hold for both. No program can link the two.
file(GLOB contract CONFIGURE_DEPENDS contract/*.cpp)
throng_add_tests(throng::detour_crowd throng_detour_worlds)
target_sources(detour_crowd_tests PRIVATE ${contract})

add_executable(stock_detour_crowd_tests ${contract})
throng_configure(stock_detour_crowd_tests)
set_target_properties(stock_detour_crowd_tests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(stock_detour_crowd_tests
  PRIVATE RecastNavigation::DetourCrowd throng_detour_worlds)
gtest_discover_tests(stock_detour_crowd_tests TEST_PREFIX Stock DISCOVERY_MODE PRE_TEST)

add_executable(stock_transcript transcript/main.cpp)
throng_configure(stock_transcript)
target_link_libraries(stock_transcript PRIVATE RecastNavigation::DetourCrowd throng_detour_worlds)
add_dependencies(detour_crowd_tests stock_transcript)
target_compile_definitions(detour_crowd_tests
  PRIVATE THRONG_STOCK_TRANSCRIPT="$<TARGET_FILE:stock_transcript>")

# Both adapters, compiled only, since the system's Detour has 32-bit refs.
add_library(throng_detour_refs64 OBJECT)
throng_configure(throng_detour_refs64)
set_target_properties(throng_detour_refs64 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(throng_detour_refs64 PRIVATE DT_POLYREF64 DT_VIRTUAL_QUERYFILTER)
target_link_libraries(throng_detour_refs64
  PRIVATE throng::detour_crowd_source RecastNavigation::Detour)
if(NOT MSVC)
  target_compile_options(throng_detour_refs64 PRIVATE -fno-exceptions -fno-rtti -O0)
endif()

# It is built as C++98, which the target must leave it as.
add_executable(throng_old_game game/main.cpp)
set_target_properties(throng_old_game PROPERTIES CXX_STANDARD 98 CXX_EXTENSIONS OFF)
target_link_libraries(throng_old_game PRIVATE RecastNavigation::Detour throng::detour_crowd)
add_test(NAME DropIn.LinksIntoAnOldGameThroughCMake COMMAND throng_old_game)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(throng_wrong_header OBJECT game/wrong_header.cpp)
  target_link_libraries(throng_wrong_header PRIVATE RecastNavigation::DetourCrowd)
  add_test(NAME DropIn.DoesNotLinkWithAFileThatFoundDetoursHeader COMMAND ${CMAKE_COMMAND}
    -DNM=${CMAKE_NM} -DOBJECT=$<TARGET_OBJECTS:throng_wrong_header>
    -DLIBRARY=$<TARGET_FILE:throng_detour_crowd>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/game/wrong_header.cmake)
endif()

find_package(PkgConfig)
if(THRONG_INSTALL AND PKG_CONFIG_FOUND AND NOT MSVC)
  add_test(NAME Package.OffersTheDropInThroughPkgConfig COMMAND ${CMAKE_COMMAND}
    -DINSTALL_FROM=${PROJECT_BINARY_DIR} -DLIBDIR=${CMAKE_INSTALL_LIBDIR}
    -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch -DPKG_CONFIG=${PKG_CONFIG_EXECUTABLE}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS}
    -DSTOCK_HEADERS=${RecastNavigation_INCLUDE_DIR}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/game/use_pkg_config.cmake)
endif()
