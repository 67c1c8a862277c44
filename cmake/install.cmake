# The installed package.
include(CMakePackageConfigHelpers)

throng_install_component(core throng_core)
install(DIRECTORY include/throng TYPE INCLUDE)

if(THRONG_BUILD_IO)
  throng_install_component(io throng_io)
  install(DIRECTORY io/include/throng TYPE INCLUDE)
  install(FILES cmake/Findb64.cmake cmake/Findcgif.cmake cmake/FindGLU.cmake
    cmake/find_plain_library.cmake DESTINATION ${package_folder})
  install(DIRECTORY io/schema/ DESTINATION ${CMAKE_INSTALL_DATADIR}/throng)
endif()

throng_install_component(detour_source throng_detour_source)
install(DIRECTORY adapters/detour/include/throng TYPE INCLUDE)
install(DIRECTORY adapters/detour/src DESTINATION ${CMAKE_INSTALL_DATADIR}/throng/detour)
if(THRONG_BUILD_DETOUR)
  throng_install_component(detour throng_detour)
endif()
if(THRONG_BUILD_IO OR THRONG_BUILD_DETOUR)
  install(FILES cmake/FindRecastNavigation.cmake DESTINATION ${package_folder})
endif()

if(THRONG_BUILD_COMMAND)
  throng_install_component(command throng_command)
endif()

# Programs keep working, so any later release satisfies a request.
write_basic_package_version_file(${PROJECT_BINARY_DIR}/throng-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES cmake/throng-config.cmake ${PROJECT_BINARY_DIR}/throng-config-version.cmake
  DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC)

# `cpack` in the build folder packs all this. A parent project keeps its own settings for CPack.
if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  else()
    set(CPACK_GENERATOR TGZ)
  endif()
  set(CPACK_PACKAGE_FILE_NAME
    throng-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_SOURCE_GENERATOR ${CPACK_GENERATOR})
  set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/build[^/]*/" "/\\.git(/|$)" /node_modules/)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
