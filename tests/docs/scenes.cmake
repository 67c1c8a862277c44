# Gives READER each ```json or ```jsonc block of the manual that is a whole scene: an object that
# names a level or a navmesh. That file is looked for in EXAMPLES. A scene whose file is not there
# is read only as far as that name.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/blocks.cmake)

function(read_block)
  if(NOT language MATCHES "^jsonc?$" OR NOT code MATCHES "^(//[^\n]*\n)*{")
    return()
  elseif(NOT code MATCHES "\"(level|navmesh)\": *\"([^\"]+)\"")
    return()
  endif()
  file(GLOB floors ${EXAMPLES}/*/${CMAKE_MATCH_2})
  list(APPEND floors nowhere/${CMAKE_MATCH_2})
  list(GET floors 0 floor)
  string(REPLACE "${CMAKE_MATCH_0}" "\"${CMAKE_MATCH_1}\": \"${floor}\"" code "${code}")
  # Blank lines make the reader's line numbers the page's.
  math(EXPR blanks "${first_line} - 1")
  string(REPEAT "\n" ${blanks} padding)
  file(WRITE scene.json "${padding}${code}")

  execute_process(COMMAND ${READER} scene.json RESULT_VARIABLE result)
  set(file_is_missing 3)
  if(result EQUAL 0)
    set_property(GLOBAL PROPERTY read_one TRUE)
  elseif(EXISTS ${floor} OR NOT result EQUAL file_is_missing)
    message(SEND_ERROR "\n ${page}:${first_line}: the scene is refused")
  endif()
endfunction()

for_each_block(read_block)
get_property(read_one GLOBAL PROPERTY read_one)
if(NOT read_one)
  message(FATAL_ERROR "No scene in ${ROOT} was read to its end")
endif()
