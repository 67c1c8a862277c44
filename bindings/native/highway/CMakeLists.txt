# What Throng needs of the Highway in SOURCE, as a static library. Highway's own build installs no
# CMake package in this release.
cmake_minimum_required(VERSION 3.21)
project(hwy VERSION 1.0.3 LANGUAGES CXX)
include(CMakePackageConfigHelpers)

add_library(hwy STATIC ${SOURCE}/hwy/targets.cc ${SOURCE}/hwy/per_target.cc)
set_target_properties(hwy PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(hwy PUBLIC HWY_STATIC_DEFINE)
target_include_directories(hwy PUBLIC $<BUILD_INTERFACE:${SOURCE}> $<INSTALL_INTERFACE:include>)

install(TARGETS hwy EXPORT hwy)
install(EXPORT hwy NAMESPACE hwy:: DESTINATION lib/cmake/hwy FILE hwy-config.cmake)
write_basic_package_version_file(hwy-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/hwy-config-version.cmake DESTINATION lib/cmake/hwy)
install(DIRECTORY ${SOURCE}/hwy TYPE INCLUDE FILES_MATCHING PATTERN *.h
  REGEX "/hwy/(contrib|examples|tests)$" EXCLUDE)
install(FILES ${SOURCE}/LICENSE DESTINATION share/doc/highway)
