file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.cpp)

# Games write both <DetourCrowd.h> and <recastnavigation/DetourCrowd.h>.
set(header_folder throng-detour-crowd)
set(headers)
foreach(folder ${header_folder}/recastnavigation ${header_folder})
  list(APPEND headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include/${folder}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/${folder}>)
endforeach()

throng_add_source_adapter(detour_crowd throng::detour_source)
# Folders that are not marked as the system's are searched first, so ours come before Detour's own.
set_target_properties(throng_detour_crowd_source PROPERTIES EXPORT_NO_SYSTEM ON)

if(THRONG_INSTALL)
  throng_install_component(detour_crowd_source throng_detour_crowd_source)
  install(DIRECTORY include/${header_folder} TYPE INCLUDE)
  install(DIRECTORY src DESTINATION ${CMAKE_INSTALL_DATADIR}/throng/detour_crowd)
endif()

if(NOT THRONG_BUILD_DETOUR)
  return()
endif()

if(NOT TARGET RecastNavigation::Detour)
  find_package(RecastNavigation REQUIRED COMPONENTS Detour)
endif()
add_library(throng_detour_crowd STATIC ${sources})
add_library(throng::detour_crowd ALIAS throng_detour_crowd)
throng_configure(throng_detour_crowd)
# A game gets the path to Throng's headers, but needs C++20 only in the files that include them.
set_target_properties(throng_detour_crowd PROPERTIES
  EXPORT_NAME detour_crowd EXPORT_NO_SYSTEM ON POSITION_INDEPENDENT_CODE ON
  INTERFACE_COMPILE_FEATURES "")
target_include_directories(throng_detour_crowd PUBLIC ${headers}
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(throng_detour_crowd PUBLIC RecastNavigation::Detour
  PRIVATE throng::detour Threads::Threads)

if(THRONG_INSTALL)
  throng_install_component(detour_crowd throng_detour_crowd)

  # The file finds everything of ours from its own place, so the install can be moved.
  set(pc_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
  file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  set(detour_folders "$<TARGET_PROPERTY:RecastNavigation::Detour,INTERFACE_INCLUDE_DIRECTORIES>")
  set(detour_defines "$<TARGET_PROPERTY:RecastNavigation::Detour,INTERFACE_COMPILE_DEFINITIONS>")
  string(JOIN " " pc_detour_flags "$<$<BOOL:${detour_folders}>:-I$<JOIN:${detour_folders}, -I>>"
    "$<$<BOOL:${detour_defines}>:-D$<JOIN:${detour_defines}, -D>>")
  set(pc_libraries "")
  foreach(target throng_detour_crowd throng_detour throng_core)
    string(APPEND pc_libraries "-l$<TARGET_FILE_BASE_NAME:${target}> ")
  endforeach()
  string(APPEND pc_libraries "$<TARGET_FILE:RecastNavigation::Detour>")
  configure_file(throng-detour-crowd.pc.in throng-detour-crowd.pc.in @ONLY)
  set(pc_file ${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>/throng-detour-crowd.pc)
  file(GENERATE OUTPUT ${pc_file} INPUT ${CMAKE_CURRENT_BINARY_DIR}/throng-detour-crowd.pc.in)
  install(FILES ${pc_file} DESTINATION ${pc_folder})
endif()
