# Compiles the manual's ```cpp and ```c blocks. A block is one of three things:
#
#   A program      It has `main`, and is compiled alone, exactly as it stands.
#   Definitions    It defines a function, which starts in the first column.
#   Statements     They are put in a function, where they see those before them on the page.
#
# The last two may have #include lines, and may use and redeclare whatever is in prelude.hpp or
# prelude.h. For more names, put a comment such as <!-- given: throng::AgentId wolf; --> before the
# first block that needs them.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/blocks.cmake)

set(prelude_cpp ${CMAKE_CURRENT_LIST_DIR}/prelude.hpp)
set(prelude_c ${CMAKE_CURRENT_LIST_DIR}/prelude.h)
set(flags_cpp -std=c++20 -Wno-return-type)
set(flags_c -std=c99)
# A lambda lets each block return what it likes.
set(open_cpp "[&] {\n")
set(close_cpp "};")
set(open_c "{\n")
set(close_c "}")

function(add_to key text)
  set_property(GLOBAL APPEND_STRING PROPERTY ${key} "${text}")
endfunction()

function(text_of key out)
  get_property(text GLOBAL PROPERTY ${key})
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

function(defines_a_function code out)
  string(REGEX REPLACE "\n(if|else|for|while|switch|do) " "\n " code "\n${code}")
  set(word "[A-Za-z_][A-Za-z0-9_:<>,*&]*")
  if(code MATCHES "\n(${word} )+[A-Za-z0-9_:]+\\([^;{}]*\\)[a-z ]*{")
    set(${out} TRUE PARENT_SCOPE)
  else()
    set(${out} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(take_block)
  if(NOT language MATCHES "^(c|cpp)$")
    return()
  endif()
  cmake_path(GET page FILENAME name)
  string(MAKE_C_IDENTIFIER "${name}_${language}" key)
  set(place "#line ${first_line} \"${page}\"\n")
  if(code MATCHES "(^|\n)int main\\(")
    file(WRITE samples/${key}_${first_line}.${language} "${place}${code}")
    return()
  endif()

  set_property(GLOBAL APPEND PROPERTY pages_${language} ${key})
  while(prose MATCHES "<!-- given:([^!]*)-->(.*)")
    add_to(${key}_definitions "${place}${CMAKE_MATCH_1}\n")
    set(prose "${CMAKE_MATCH_2}")
  endwhile()
  string(REGEX MATCHALL "#include *[<\"][^\n\">]*." includes "${code}")
  foreach(include IN LISTS includes)
    add_to(includes_${language} "${place}${include}\n")
    string(REPLACE "${include}" "" code "${code}")
  endforeach()

  defines_a_function("${code}" is_definitions)
  if(is_definitions)
    add_to(${key}_definitions "${place}${code}")
  else()
    add_to(${key}_statements "${open_${language}}${place}${code}")
    add_to(${key}_closers "${close_${language}}")
  endif()
endfunction()

# All that is not a program goes in one file for each language.
function(write_fragments language)
  text_of(pages_${language} keys)
  list(REMOVE_DUPLICATES keys)
  text_of(includes_${language} source)
  string(PREPEND source "#include \"${prelude_${language}}\"\n")
  foreach(key IN LISTS keys)
    foreach(part definitions statements closers)
      text_of(${key}_${part} ${part})
    endforeach()
    set(text "${definitions}int ${key}(void) {\n${statements}${closers}\nreturn 0;\n}\n")
    if(language STREQUAL "cpp")
      set(text "namespace ${key} {\n${text}}\n")
    endif()
    string(APPEND source "${text}")
  endforeach()
  if(keys)
    file(WRITE samples/fragments.${language} "${source}")
  endif()
endfunction()

file(REMOVE_RECURSE samples)
for_each_block(take_block)
write_fragments(cpp)
write_fragments(c)

file(READ ${INCLUDE_FOLDERS} include_flags)
list(FILTER include_flags INCLUDE REGEX .)
list(TRANSFORM include_flags PREPEND -I)
file(GLOB sources samples/*)
if(NOT sources)
  message(FATAL_ERROR "Found no samples in ${ROOT}")
endif()
foreach(source IN LISTS sources)
  string(REGEX MATCH "[a-z]+$" language ${source})
  execute_process(COMMAND ${COMPILER_${language}} ${flags_${language}} -pedantic-errors
    -fsyntax-only ${include_flags} ${source} RESULT_VARIABLE result)
  if(NOT result EQUAL 0)
    message(SEND_ERROR "Samples do not compile. ${CMAKE_CURRENT_LIST_FILE} says what they may use.")
  endif()
endforeach()
