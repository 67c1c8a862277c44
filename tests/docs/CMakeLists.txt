# The manual's samples. They are extracted and compiled when the tests run, so a faulty one fails a
# test and never a build. samples.cmake says how to write one.
if(MSVC OR NOT THRONG_BUILD_IO OR NOT THRONG_BUILD_DETOUR OR NOT THRONG_BUILD_C)
  return()
endif()

enable_language(C)
find_package(RecastNavigation REQUIRED COMPONENTS Recast Detour DetourTileCache)

# The drop-in comes first, as it does in a game.
set(include_folders)
foreach(library throng::detour_crowd throng::debug_utils throng::detour throng::io throng::c)
  list(APPEND include_folders "$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>")
endforeach()
file(GENERATE OUTPUT include_folders.txt CONTENT "${include_folders}")

add_executable(docs_read_scene read_scene.cpp)
throng_configure(docs_read_scene)
target_link_libraries(docs_read_scene PRIVATE throng::io)

function(throng_add_docs_test name script root)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_test(NAME Docs.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} ${ARGN} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endfunction()

set(compilers -DCOMPILER_cpp=${CMAKE_CXX_COMPILER} -DCOMPILER_c=${CMAKE_C_COMPILER}
  -DINCLUDE_FOLDERS=${CMAKE_CURRENT_BINARY_DIR}/include_folders.txt)
set(reader -DREADER=$<TARGET_FILE:docs_read_scene> -DEXAMPLES=${PROJECT_SOURCE_DIR}/examples)
throng_add_docs_test(SamplesCompile samples.cmake ${PROJECT_SOURCE_DIR} ${compilers})
throng_add_docs_test(ScenesAreRead scenes.cmake ${PROJECT_SOURCE_DIR} ${reader})

set(faulty ${CMAKE_CURRENT_SOURCE_DIR}/faulty)
throng_add_docs_test(AFaultySampleIsNamedWithItsLine samples.cmake ${faulty} ${compilers})
set_tests_properties(Docs.AFaultySampleIsNamedWithItsLine PROPERTIES PASS_REGULAR_EXPRESSION
  "README.md:12:[0-9]+: error[^\n]*throng_crowd_leap.*Samples do not compile")
throng_add_docs_test(AFaultySceneIsNamedWithItsLine scenes.cmake ${faulty} ${reader})
set_tests_properties(Docs.AFaultySceneIsNamedWithItsLine PROPERTIES PASS_REGULAR_EXPRESSION
  "durration.*README.md:16: the scene is refused")
