# Compiles the replay page of tools/viewer into throng_io. Included, this file adds the rule. The
# rule runs it as a script, with PAGE and OUTPUT set.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  find_program(THRONG_ESBUILD esbuild REQUIRED)
  set(viewer ${PROJECT_SOURCE_DIR}/tools/viewer)
  set(viewer_page ${CMAKE_CURRENT_BINARY_DIR}/viewer_page)
  file(GLOB viewer_files CONFIGURE_DEPENDS ${viewer}/src/map/* ${viewer}/src/replay/*)
  add_custom_command(OUTPUT ${viewer_page}.cpp
    COMMAND ${CMAKE_COMMAND} -DESBUILD=${THRONG_ESBUILD} -DNAME=replay -DOUTPUT=${viewer_page}.html
            -P ${viewer}/bundle.cmake
    COMMAND ${CMAKE_COMMAND} -DPAGE=${viewer_page}.html -DOUTPUT=${viewer_page}.cpp
            -P ${CMAKE_CURRENT_LIST_FILE}
    DEPENDS ${viewer_files} ${viewer}/bundle.cmake ${CMAKE_CURRENT_LIST_FILE}
    COMMENT "Embedding the replay page" VERBATIM)
  target_sources(throng_io PRIVATE ${viewer_page}.cpp)
  return()
endif()

# A list of numbers, since MSVC takes no string literal of this length.
file(READ ${PAGE} bytes HEX)
string(REPEAT "." 48 line)
string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "// Made by embed.cmake from tools/viewer.
#include \"replay/page.hpp\"

std::string_view throng::io::replay::viewer_page() {
  static const unsigned char bytes[] = {
${bytes}};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
")
