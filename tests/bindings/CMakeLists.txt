# bindings/windows builds this folder too, with the installed package.
add_executable(bindings_scene scene.cpp)
target_link_libraries(bindings_scene PRIVATE throng::throng)

if(TARGET throng::c_static)
  enable_language(C)
  file(COPY_FILE ${CMAKE_CURRENT_SOURCE_DIR}/../determinism/levels/market.bin
    ${CMAKE_CURRENT_BINARY_DIR}/市场-é.bin)
  add_executable(utf8_path utf8_path.c)
  target_link_libraries(utf8_path PRIVATE throng::c_static)
  add_test(NAME CApi.TheStaticLibraryLoadsAPathInUtf8 COMMAND utf8_path)
endif()
